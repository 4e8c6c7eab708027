package state

import (
	"net/http"

	"fixtures/flow/state/shipper"
)

func BufferInAField()       { (&shipper.Batcher{Client: &http.Client{}}).Run() }     // want notimeout/client
func BufferInAVariable()    { shipper.Batches(&http.Client{}, nil) }                 // want notimeout/client
func StringOfAnotherTurn()  { shipper.Renews(&http.Client{}) }                       // want notimeout/client
func FlagOfAnotherRoutine() { (&shipper.Candidate{Client: &http.Client{}}).Work() }  // want notimeout/client
func ErrorOfAnEarlyReturn() { shipper.Undoes(&http.Client{}) }                       // want notimeout/client
func StatusOfAnErrorPath()  { shipper.Alerts(&http.Client{}) }                       // want notimeout/client
func TypeArgument()         { shipper.Checks(&http.Client{}) }                       // want notimeout/client
func SettingThatIsOff()     { (&shipper.Reporter{Client: &http.Client{}}).Report() } // want call/none
