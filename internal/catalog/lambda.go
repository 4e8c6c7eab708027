package catalog

// The runtime of AWS Lambda waits for invocations by design, and gives each the deadline
// that the function's configuration sets.

var lambda = library{
	paths: []string{"github.com/aws/aws-lambda-go/lambda"}, plain: true,
	funcs: rows{
		"NewHandler NewHandlerWithOptions":                     does(passes(0)),
		"Start StartHandler StartHandlerFunc StartWithOptions": startsLambda(0),
		"StartWithContext StartHandlerWithContext":             startsLambda(1),
	},
}

var lambdaURL = library{
	paths: []string{"github.com/aws/aws-lambda-go/lambdaurl"}, plain: true,
	funcs: rows{
		"Start": launches(func(c *call) value {
			serveRequest(c, c.Arg(0), invocationContext(c))
			return nil
		}),
	},
}

func startsLambda(handler int) row {
	return launches(func(c *call) value {
		c.Servers.HandOver(c.Arg(handler), invocationContext(c))
		return nil
	})
}

func invocationContext(c *call) value {
	return withSomeLimit(c, c.Contexts.Served())
}
