// Command apart has its commands in one package, and gets their context from another.
package main

import (
	"fixtures/libraries/cobra/apart/commands"
	"fixtures/libraries/cobra/apart/logging"
)

func main() {
	commands.Root.ExecuteContext(logging.Background()) // want notimeout/context
}
