// Package ir is the form in which functions are summarised: SSA with types,
// dead values and everything that cannot matter to the network cut away. It is
// plain data, so it travels in facts.
//
// Functions, types and variables are named "import/path:Name", methods and
// fields "import/path:Type.Name".
package ir

import (
	"go/token"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/trace"
)

// A Func is the summary of one function.
type Func struct {
	Name string
	Site trace.Site
	// A function without blocks is known by its traits alone: it has none, or it
	// was left out of a fact because of a cap.
	Traits
	Size int // of it and its callees, counted no further than matters
	// Vast reports that the survey of its own package found it costly to follow.
	Vast bool
	// Wanting reports that it has a call whose limit or target is up to whoever makes the receiver
	// or, for a function without parameters, sets the package's variables.
	Wanting   bool
	Recursive bool
	Method    bool // the first parameter is a receiver

	// The first registers hold the parameters, the next the free variables.
	Params, Results Classes
	FreeVars, Regs  int
	// Named has the variable of each result that a deferred call may change, or -1.
	Named  []Reg
	Consts []Const
	// Blocks are in an order in which only the edges to a loop's head go back.
	Blocks []Block
	Loops  []Loop

	// What directives declare about the world outside the code.
	Deadline time.Duration
	Attempts int

	packed *packed // set if the function was decoded from a fact
}

// A Reg is a register or, if negative, the constant Consts[^r].
type Reg int32

// A Block is a basic block. With two edges it ends in a Branch.
type Block struct {
	// Params are set by the incoming edge: phis, and values that leave a loop.
	Params []Reg
	Instrs []Instr
	Edges  []Edge
	Heads  int // 1 + the index of the loop that starts here, or 0
}

// Panics reports whether the block ends with a panic.
func (b *Block) Panics() bool {
	return len(b.Edges) == 0 && (len(b.Instrs) == 0 || b.Instrs[len(b.Instrs)-1].Op != Return)
}

// An Edge leads to a block and gives it its parameters.
type Edge struct {
	To   int
	Args []Reg
}

// A Loop is the blocks from Head up to, but not including, End.
type Loop struct {
	Head, End int
	At        Pos
	// Items reports that each turn takes the next item of a collection, so the
	// loop is no retry.
	Items bool
	// Indexed reports that the head tests an index against a length.
	Indexed bool
	// Capped reports that it is left once a count of its turns reaches a constant.
	Capped bool
	// Batch reports that nothing but a count of its turns ends it.
	Batch bool
	// Collects reports that it adds to a list, which it never starts anew.
	Collects bool
}

// LoopAround returns the innermost loop that has an instruction of the function, or nil.
func (f *Func) LoopAround(in *Instr) (innermost *Loop) {
	for i, l := range f.Loops {
		for _, b := range f.Blocks[l.Head:l.End] {
			for j := range b.Instrs {
				if &b.Instrs[j] == in && (innermost == nil || l.Head > innermost.Head) {
					innermost = &f.Loops[i]
				}
			}
		}
	}
	return innermost
}

// A Pos is a position in the file of the enclosing function.
type Pos struct {
	Line, Col int32
	pos       token.Pos // unexported, so that it stays out of facts
}

// PosOf converts a position.
func PosOf(fset *token.FileSet, pos token.Pos) Pos {
	p := fset.Position(pos)
	return Pos{int32(p.Line), int32(p.Column), pos}
}

// SiteAt returns the site of p in f.
func (f *Func) SiteAt(p Pos) trace.Site {
	if p.Line == 0 {
		return f.Site
	}
	site := f.Site.WithPos(p.pos)
	site.Line, site.Col = int(p.Line), int(p.Col)
	return site
}

// A Const is an operand that needs no instruction.
type Const struct {
	Kind  ConstKind
	Class Class
	Int   int64 // an integer, or 1 for true
	Float float64
	Text  string // a string, or the name of a function or variable
}

// A ConstKind classifies a Const.
type ConstKind uint8

// The kinds of constant.
const (
	ZeroConst ConstKind = iota
	ValueConst
	FuncConst
	GlobalConst // the address of a variable of the given Class
	// TargetConst is an interface value that points to a variable. Text has its type
	// and then, if the variable is an interface, the methods, separated by spaces.
	TargetConst
	UnknownConst
)

// A Type is the method table of a named type.
type Type struct {
	Name    string
	Methods []Method
	Embeds  []Embed
}

// Resolve finds a method in the type, or else the embedded field that may have it.
func (t *Type) Resolve(method string) (*Method, *Embed) {
	for i := range t.Methods {
		if t.Methods[i].Name == method {
			return &t.Methods[i], nil
		}
	}
	for i := range t.Embeds {
		if len(t.Embeds) == 1 || slices.Contains(t.Embeds[i].Methods, method) {
			return nil, &t.Embeds[i]
		}
	}
	return nil, nil
}

// A Method is declared on a Type. Its function is named after both.
type Method struct {
	Name    string
	Pointer bool // it has a pointer receiver
}

// An Embed is an embedded field.
type Embed struct {
	Field     string
	Key       string // see Instr.Key
	Type      string // with a leading * if it is a pointer
	Interface bool
	Methods   []string // those that it promotes; listed only if it has siblings
}

// Writers are the functions that give a variable or an unexported field its
// values.
type Writers struct {
	Key    string
	Stores []string // they assign to it
	Tweaks []string // they change what it points to
	// Escapes reports that the address of a struct is handed to other code.
	Escapes bool
	// Site is the declaration of a variable or field whose type is a library's struct.
	Site trace.Site
	// Targets are set if Key is the method of an interface: they are the
	// methods that the package puts behind it, and Abstract those of them that other interfaces
	// declare. No importer needs them.
	Targets, Abstract []string
}

// The Targets that are no names.
const (
	// A type assertion may find a method of any type, or only of the user's.
	AnyMethod    = "?"
	AnyOwnMethod = "*"
	// LocalMethod is a third party's that cannot reach the network.
	LocalMethod = "-"
)

// PackageOf returns the import path in a name.
func PackageOf(name string) string {
	path, _, _ := strings.Cut(strings.TrimPrefix(name, "*"), ":")
	return path
}

// IsInitializer reports whether a name is that of an init function, or of the one that gives a variable its value.
func IsInitializer(name string) bool {
	return strings.HasSuffix(name, "$init") || strings.Contains(name, ":init#")
}

// ReceiverOf returns the type in a method's name, the "net/http:Client" of "net/http:Client.Do", or "" for a function's.
func ReceiverOf(name string) string {
	_, local, _ := strings.Cut(name, ":")
	if dot := strings.IndexByte(local, '.'); dot >= 0 {
		return name[:len(name)-len(local)+dot]
	}
	return ""
}

// BaseName returns the last part of a name: the Do of "net/http:Client.Do".
func BaseName(name string) string {
	return name[strings.LastIndexAny(name, ":.")+1:]
}

// Traits are what a function may do, itself or through its callees.
type Traits uint8

// The traits.
const (
	Network     Traits = 1 << iota // use the network
	Dispatches                     // call an interface method or function value that might
	Applies                        // call a function that it is given
	Waits                          // sleep, block or end the program
	Wires                          // make or configure clients, contexts, durations or functions
	UsesStreams                    // read or write what may be a connection
	Impure                         // depend on more than its arguments, or change them
)

// Active reports whether the function can lead to the network.
func (t Traits) Active() bool { return t&(Network|Dispatches|Applies) != 0 }
