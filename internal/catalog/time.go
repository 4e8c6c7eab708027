package catalog

import (
	"math"
	"strings"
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

var stdMath = library{
	paths: []string{"math"}, plain: true,
	funcs: rows{
		"*":                          pure,
		"Pow":                        computes(func(c *call) value { return c.Math(ir.Float, true, math.Pow, c.Arg(0), c.Arg(1)) }),
		"Exp2":                       computes(func(c *call) value { return c.Math(ir.Float, true, math.Pow, machine.Int(2), c.Arg(0)) }),
		"Exp":                        computes(func(c *call) value { return c.Math(ir.Float, true, math.Pow, machine.Float(math.E), c.Arg(0)) }),
		"Min":                        computes(func(c *call) value { return c.Min(c.Arg(0), c.Arg(1)) }),
		"Max":                        computes(func(c *call) value { return c.Max(c.Arg(0), c.Arg(1)) }),
		"Floor Ceil Round Trunc Abs": computes(passes(0)),
	},
}

var stdRand = library{
	paths: []string{"math/rand", "math/rand/v2", "crypto/rand", "golang.org/x/exp/rand"}, plain: true,
	funcs: rows{"*": does(func(c *call) value {
		name := ir.BaseName(c.Name)
		switch {
		case name == "Read":
			c.Scramble(c.Last())
		case strings.Contains(name, "Float"):
			return c.Jitter(machine.Float(0.75))
		case strings.HasSuffix(strings.ToLower(name), "n") && len(c.Args) > 0:
			return c.Jitter(c.Last()) // N, IntN, Int63n
		case len(c.Out) > 0:
			return c.Random(c.Out.At(0))
		}
		return nil
	})},
}

// randomIDs make the identifiers that serve as idempotency keys.
var randomIDs = library{
	paths: []string{
		"uuid", "github.com/google/uuid", "github.com/gofrs/uuid/...", "github.com/satori/go.uuid", "github.com/hashicorp/go-uuid",
		"github.com/oklog/ulid/...", "github.com/rs/xid", "github.com/segmentio/ksuid",
	},
	plain: true,
	funcs: rows{
		"*": pure, "Must": computes(passes(0)),
		"New NewString NewRandom NewUUID NewV1 NewV4 NewV6 NewV7 Make MustNew GenerateUUID": does(func(c *call) value { return c.Random(c.Out.At(0)) }),
	},
}

// flags gives a setting its default.
var flags = library{
	paths: []string{"flag", "github.com/spf13/pflag"}, plain: true,
	funcs: rows{"*": builds(func(c *call) value {
		name, first := ir.BaseName(c.Name), 0
		if strings.Contains(c.Name, "FlagSet.") {
			first = 1
		}
		initial := c.Setting(ir.Other)
		for _, class := range []ir.Class{ir.Duration, ir.Int, ir.Float} {
			if v := c.ArgOf(class); v != nil {
				initial = c.Default(v, class)
				break
			}
		}
		switch {
		case strings.Contains(name, "Var"):
			c.Decode(c.Arg(first), machine.Zero)
			if c.In.At(first) == ir.Pointer {
				c.Store(c.Arg(first), initial)
			}
		case c.Out == "p" && c.In.Has(ir.String) && !strings.HasPrefix(name, "New"):
			return c.NewLike("", initial)
		}
		return nil
	})},
}
