package catalog

// libraries returns every entry.
func libraries() []library {
	return []library{
		// The standard library.
		builtins, stdPure, stdPath, stdPlain, stdLog, stdOS, stdFilepath, stdFS, stdFmt, stdErrors, stdStrings, stdURL, stdSlices, stdMaps, stdCmp,
		stdTime, stdContext, stdSignal, stdPprof, stdMath, stdRand, flags, kingpin, dbus, stdReflect, stdSync, stdAtomic, stdIO, stdCodecs,
		stdNet, stdTLS, stdSMTP, stdTextproto, stdHTTP, stdHTTPUtil, stdSQL, xNet, xHTTP2,
		// HTTP and RPC clients.
		resty, retryableHTTP, cleanHTTP, promConfig, fasthttp, oauth, oidc, websocket, quic, quicHelpers, ssh, grpc, grpcStatus, grpcRetry, grpcTimeout, connect, twirp,
		// Databases.
		sqlx, pgx, pgconn, pgxHelpers, mysql, libPQ, pgdriver, remoteDrivers, embeddedDrivers, gorm, gormDrivers, gormTracing, gormMigrator, gormHelpers,
		gormV1, gormV1Dialects, xorm, xormHelpers, pop, squirrel, bun, entDialect, entGraph, redis, rueidis, mongo, mongoOptions, mongoUnmodelled, mongoHelpers,
		// Brokers.
		nats, jetStream, kafka, kafkaHelpers, kafkaTopics, amqp,
		// Platforms.
		awsCore, awsConfig, awsServices, awsFeatures, awsTransfers, awsMetadata, googleAuth, azureIdentity,
		kubernetesClients, kubernetesTools, kubernetesHelpers, kubernetesQueue, kubernetesFlowControl,
		kubernetesRetry, kubernetesWait, kubernetesErrors, kubernetesTypes, controllerManager, controllerBuilder, controllerItself,
		// Retries and isolation.
		backoffV4, backoffV5, avastRetry, sethvargoRetry, jpilloraBackoff, xSync, conc, concIter, ants, xRate, gobreaker, resil,
		failsafe, failsafePolicies, failsafeRetry, failsafeHTTP, failsafeGRPC,
		// Servers.
		chi, chiMiddleware, gin, ginHelpers, ginTimeout, echoV4, echoV5, echoMiddlewares, gorillaMux, gateway, gqlgen, gqlgenHelpers, lambda, lambdaURL,
		// Caches.
		hashicorpLRU, goCache,
		// Command lines.
		cobra, urfaveV2, urfaveV3,
		// Dependency injection.
		dig, fx,
		// What does not matter.
		telemetry, loggers, randomIDs, wrappedErrors, serialization, mapstructure, validator,
	}
}
