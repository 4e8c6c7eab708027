// Package all stands between the packages that register and the one that looks them up.
package all

import (
	_ "fixtures/flow/registries/plain"
	_ "fixtures/flow/registries/timed"
)
