// Package malformed has directives that do not do what they seem to. A directive
// runs to the end of its line, so the expectations stand before it.
package malformed

func Ignores() {
	_ = 1 /* // want directive/no-reason */               //resilint:ignore notimeout
	_ = 2 /* // want directive/unknown-rule `notimout` */ //resilint:ignore notimout runs by hand
	_ = 3 /* // want directive/unknown-rule `nobulk` */   //resilint:ignore notimeout,nobulk runs by hand
	_ = 4 /* // want directive/unknown-rule */            //resilint:ignore
	_ = 5 /* // want directive/unknown-directive */       //resilint:disable notimeout runs by hand
	_ = 6 /* // want directive/misplaced */               //resilint:deadline 1s
	_ = 7 /* // want directive/misplaced */               //resilint:retries 3
}

/* // want directive/bad-value */ //resilint:deadline 30
func DeadlineWithoutUnit()        {}

/* // want directive/bad-value */ //resilint:deadline -1s
func NegativeDeadline()           {}

/* // want directive/bad-value */ //resilint:retries three
func RetriesInWords()             {}

/* // want directive/misplaced */ //resilint:deadline 1s
type AboveAType struct{}
