package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
)

var stdTime = library{
	paths: []string{"time"}, plain: true,
	classes: map[string]ir.Class{"Duration": ir.Duration},
	funcs: rows{
		"*": pure,
		"Sleep": acts(func(c *call) value {
			c.Sleep(c.Arg(0))
			return nil
		}),
		"After Tick": builds(func(c *call) value { return c.Timer(c.Arg(0)) }),
		"NewTimer NewTicker": builds(func(c *call) value {
			return c.NewWith("time:Timer", fields{"C": c.Timer(c.Arg(0))})
		}),
		"Timer.Reset Ticker.Reset": builds(func(c *call) value {
			c.ResetTimer(c.Get(c.Arg(0), "C"), c.Arg(1))
			return nil
		}),
		// Stop reports true, so the code does not go on to drain the channel.
		"Timer.Stop Ticker.Stop": {ir.Inert, func(*call) value { return machine.Likely(true) }},
		"AfterFunc": acts(func(c *call) value {
			c.After(c.Arg(0), c.Arg(1))
			return nil
		}),
		"Now":                         does(func(c *call) value { return c.Now() }),
		"Time.Add":                    computes(func(c *call) value { return c.Sum(c.Arg(0), c.Arg(1)) }),
		"Until":                       does(func(c *call) value { return c.Until(c.Arg(0)) }),
		"Time.UTC Time.Local Time.In": computes(passes(0)),
		"Since Time.Sub":              does(func(c *call) value { return c.Clock(ir.Duration, c.Args...) }),
		"Time.Unix Time.UnixNano Time.UnixMilli Time.UnixMicro Time.Nanosecond Time.Format Time.String": does(func(c *call) value {
			return c.Clock(c.Out.At(0), c.Args...)
		}),
		"ParseDuration": computes(func(c *call) value {
			for _, text := range c.Texts(c.Arg(0)) {
				if d, err := time.ParseDuration(text); err == nil {
					return c.Default(machine.Duration(d), ir.Duration)
				}
			}
			return machine.Tuple(c.Computed(ir.Duration, c.Arg(0)))
		}),
		"Duration.Round Duration.Truncate Duration.Abs Duration.Nanoseconds": computes(passes(0)),
		"Duration.Microseconds": inUnits(time.Microsecond),
		"Duration.Milliseconds": inUnits(time.Millisecond),
		"Duration.Seconds":      inUnits(time.Second),
		"Duration.Minutes":      inUnits(time.Minute),
	},
}

func inUnits(unit time.Duration) row {
	return computes(func(c *call) value {
		return c.Math(c.Out.At(0), false, func(d, unit float64) float64 { return d / unit }, c.Arg(0), machine.Duration(unit))
	})
}
