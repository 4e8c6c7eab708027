package catalog

import (
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

var stdTime = library{
	paths: []string{"time"}, plain: true,
	classes: map[string]ir.Class{"Duration": ir.Duration},
	funcs: rows{
		"*": pure,
		"Sleep": acts(func(c *call) value {
			c.Timers.Sleep(c.Arg(0))
			return nil
		}),
		"After Tick": builds(func(c *call) value { return c.Timers.New(c.Arg(0)) }),
		"NewTimer NewTicker": builds(func(c *call) value {
			d := c.Arg(0)
			if n, known := abs.IntOf(d); known && n == 0 && ir.BaseName(c.Name) == "NewTicker" {
				d = c.Make.Setting(ir.Duration) // it would panic, so the period is set out of sight
			}
			return armed(c, c.NewWith("time:Timer", fields{"C": c.Timers.New(d)}))
		}),
		"Timer.Reset Ticker.Reset": builds(func(c *call) value {
			c.Timers.Reset(c.Get(c.Arg(0), "C"), c.Arg(1))
			armed(c, c.Arg(0))
			return nil
		}),
		// Stop reports true, so the code does not go on to drain the channel.
		"Timer.Stop": computes(func(c *call) value {
			c.Timers.Stop(c.Get(c.Arg(0), "C"))
			return abs.Probably(true)
		}),
		"Ticker.Stop": inert,
		"AfterFunc": acts(func(c *call) value {
			// Whoever keeps the timer may stop it, or set no other while it is pending.
			if c.IsKept() {
				c.Slots.MayTake()
			}
			return c.NewWith("time:Timer", fields{"C": c.Timers.After(c.Arg(0), c.Arg(1))})
		}),
		"Now":                         does(func(c *call) value { return c.Timers.Now() }),
		"Time.Add":                    computes(func(c *call) value { return c.Numbers.Sum(c.Arg(0), c.Arg(1)) }),
		"Until":                       does(func(c *call) value { return c.Timers.Until(c.Arg(0)) }),
		"Time.UTC Time.Local Time.In": computes(passes(0)),
		"Since Time.Sub":              does(func(c *call) value { return c.Timers.Clock(ir.Duration, c.Name, c.Args...) }),
		"Time.Unix Time.UnixNano Time.UnixMilli Time.UnixMicro Time.Nanosecond Time.Format Time.String": does(func(c *call) value {
			return c.Timers.Clock(c.Out.At(0), c.Name, c.Args...)
		}),
		"ParseDuration": computes(func(c *call) value {
			for _, text := range abs.Texts(c.Arg(0)) {
				if d, err := time.ParseDuration(text); err == nil {
					return c.Make.Default(abs.Duration(d), ir.Duration)
				}
			}
			d := c.Computed(ir.Duration, c.Arg(0))
			// The user's own setting counts as given. A library's, as from a variable or a DSN, may
			// be one that the user has never heard of: as a number, it does not hide a default of zero.
			if c.ByThirdParty() {
				d = abs.NumberOf(d, ir.Duration)
			}
			return abs.Results(d)
		}),
		"Duration.Round Duration.Truncate Duration.Abs Duration.Nanoseconds": computes(passes(0)),
		"Duration.Microseconds": inUnits(time.Microsecond),
		"Duration.Milliseconds": inUnits(time.Millisecond),
		"Duration.Seconds":      inUnits(time.Second),
		"Duration.Minutes":      inUnits(time.Minute),
	},
}

// armed returns a ticker as it is, and a timer set to fire once.
func armed(c *call, timer value) value {
	if strings.Contains(c.Name, "Timer") {
		c.Timers.Arm(c.Get(timer, "C"))
	}
	return timer
}

func inUnits(unit time.Duration) row {
	return computes(func(c *call) value {
		return c.Numbers.Math(c.Out.At(0), false, func(d, unit float64) float64 { return d / unit }, c.Arg(0), abs.Duration(unit))
	})
}
