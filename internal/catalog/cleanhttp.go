package catalog

var cleanHTTP = library{
	paths: []string{"github.com/hashicorp/go-cleanhttp"}, network: true,
	funcs: rows{
		"*":                                 plain,
		"DefaultClient DefaultPooledClient": builds(func(c *call) value { return c.New(clientType) }),
		"DefaultTransport DefaultPooledTransport": builds(func(c *call) value { return c.New(transportType) }),
		"PrintablePathCheckHandler":               builds(passes(0)),
	},
}
