// Package must stands for a third party's helpers, which use no network and so are not read.
package must

// Return returns v, unless there is an error.
func Return[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
