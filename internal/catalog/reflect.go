package catalog

// The rest of reflect is code that cannot be seen: it may call or change what it is given.
var stdReflect = library{
	paths: []string{"reflect"}, plain: true,
	funcs: rows{
		"TypeOf DeepEqual": pure,
		"ValueOf": does(func(c *call) value {
			if !c.IsOnlyAsked("IsNil", "IsZero", "IsValid", "Kind", "Type") {
				c.Release(c.Arg(0))
			}
			return nil
		}),
	},
}
