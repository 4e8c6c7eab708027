package catalog

// libraries returns every entry.
func libraries() []library {
	return []library{
		// The standard library.
		builtins, stdPure, stdPlain, stdLog, stdOS, stdFmt, stdErrors, stdStrings, stdURL, stdSlices, stdCmp,
		stdTime, stdContext, stdSignal, stdMath, stdRand, flags, stdSync, stdAtomic, stdIO, stdCodecs,
		stdNet, stdTLS, stdSMTP, stdHTTP, stdSQL, xNet,
		// Clients.
		sqlx, pgx, pgconn, remoteDrivers, embeddedDrivers, redis, grpc, grpcStatus, resty, retryableHTTP, cleanHTTP,
		// Retries and isolation.
		backoffV4, backoffV5, avastRetry, sethvargoRetry, kubernetesWait, xSync, xRate, gobreaker, resil,
		// Servers.
		chi, chiMiddleware,
		// What does not matter.
		telemetry, loggers, randomIDs, wrappedErrors, serialization,
	}
}
