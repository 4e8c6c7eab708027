package survey

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/classify"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/trace"
)

// withPolls returns the layers of o, with a poll for each retry that only waits for a
// server to come up. A rehearsal sees neither what comes before its loop nor after.
func (d *describer) withPolls(o *effects.Operation) []effects.Layer {
	layers := slices.Clone(o.Layers)
	for i, layer := range layers {
		if layer.Retry == nil {
			continue
		}
		setting := classify.Setting{HangsUp: d.hangsUp(o), Unread: o.IsUnread(), Started: o.FollowsStart(layer.Scope), To: o.Destination()}
		if classify.AwaitsServer(layer.Retry, setting) {
			layers[i] = effects.Layer{Scope: layer.Scope, Outcome: trace.Polls}
		}
	}
	return layers
}

// hangsUp reports whether o is a dial whose connection is closed unused.
func (d *describer) hangsUp(o *effects.Operation) bool {
	if o.Protocol != trace.Dial {
		return false
	}
	if d.unused == nil {
		d.unused = map[abs.Place]bool{}
		for conn := range d.root.Ended {
			d.unused[conn.Made] = true
		}
		for _, other := range d.root.Operations {
			if other.Conn != nil {
				delete(d.unused, other.Conn.Made)
			}
		}
	}
	return d.unused[abs.Place{Func: o.Innermost.Func, At: o.InnermostIn.At}]
}
