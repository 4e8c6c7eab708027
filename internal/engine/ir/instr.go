package ir

import "go/token"

// An Instr is one instruction. Which fields it uses depends on Op.
type Instr struct {
	Op    Op
	Class Class // of the result, or of what a pointer result points to
	Flags Flags
	Token token.Token
	Dst   Reg
	Args  []Reg
	N     int
	Name  string
	// Key names a field whose Writers are all known.
	Key string
	// Methods are those of the interface that a type is tested against, and some of the one that
	// the user calls. The Box of a function has its Slots here, and a Call the type arguments whose methods it may call.
	Methods []string
	// In and Out are the classes of a call's arguments and results.
	In, Out Classes
	At      Pos
}

// IsCall reports whether the instruction calls a function that is not built in.
func (in *Instr) IsCall() bool { return in.Op == Call || in.Op == Invoke || in.Op == Apply }

// An Op is the operation of an instruction.
type Op uint8

// The operations. x, y and z are Args.
const (
	Copy      Op = iota // x
	Mix                 // an unknown value that depends on Args only
	Alloc               // new(Name), of N elements if it is an array
	Make                // make(Class, x)
	Load                // *x
	Store               // *x = y
	FieldAddr           // &x.Name
	Field               // x.Name
	IndexAddr           // &x[y]
	Index               // x[y] of an array or string
	Subslice            // x[y:z]
	Lookup              // x[y] of a map
	MapStore            // x[y] = z
	Next                // the next item of the map or string x
	Unary               // Token x
	Binary              // x Token y
	Convert             // Class(x)
	Box                 // x as an interface that holds type Name
	Assert              // x.(Name), or x.(interface{ Methods })
	Extract             // result N of x
	Closure             // function Name with free variables Args
	Bind                // x.Name, a method value
	Builtin             // Name(Args...)
	Call                // Name(Args...)
	Invoke              // x.Name(Args[1:]...) through an interface
	Apply               // x(Args[1:]...), where x has the named type Name
	Send                // x <- y
	Receive             // <-x
	Select              // on the channels Args; bit i of N is set if case i sends
	Branch              // take the first edge if x, else the second; Token is that of x if it compares an error with nil
	Return              // return Args...
)

// Flags qualify an instruction.
type Flags uint32

// The flags.
const (
	Go          Flags = 1 << iota // the call starts a goroutine
	Defer                         // the call is deferred
	CommaOk                       // the result is a value and a bool
	Unchecked                     // Assert: its bool is not read, so nil stands for another type
	Chained                       // the callee returns the type of its receiver
	Talks                         // the callee is a library function that uses the network
	Relays                        // the callee is a third party's, and gets a library's client as an interface
	Dynamic                       // Bind: x is an interface
	Yield                         // Closure: the body of a range over a function
	Nonblocking                   // Select: it has a default
	Growth                        // Binary: it is written to grow, as d *= 2 and 1 << n are
	Signal                        // Receive, Send: the channel carries no data
	Window                        // Subslice: it has an upper bound
	Incidental                    // Binary: it tests for nil something that nil is no stand-in for, like a certificate pool
	Keyed                         // Box: the type has a field that travels as an idempotency key
	Appended                      // Store: the value is the result of append
	Plugins                       // Load, Field: a field that holds a list or map of implementations of an interface, or of hooks
	State                         // Load: of a flag, a count or a buffer that changes while its object is in use
	Late                          // Load: of a client or a connection that is set while its holder is in use
)

// A Class is as much of a type as the analysis needs.
type Class byte

// The classes. They are letters so that Classes can be read when debugging.
const (
	Other      Class = '?'
	Bool       Class = 'b'
	Int        Class = 'i'
	Float      Class = 'f'
	Duration   Class = 'd'
	String     Class = 's'
	Error      Class = 'e'
	Context    Class = 'c'
	Request    Class = 'q' // *http.Request, or a framework's stand-in for it
	Response   Class = 'r' // *http.Response
	Handler    Class = 'h' // http.Handler
	RPCOptions Class = 'o' // the options that end the signature of every RPC stub
	Reader     Class = 'R' // an io.Reader that is passed as any
	Conn       Class = 'N' // net.Conn
	Function   Class = 'F'
	Pointer    Class = 'p'
	Interface  Class = 'I'
	Struct     Class = 'S' // or array
	Slice      Class = 'l'
	Map        Class = 'm'
	Chan       Class = 'C'
)

// Classes is a list of classes.
type Classes string

// At returns class i, or Other if there is none.
func (cs Classes) At(i int) Class {
	if i < 0 || i >= len(cs) {
		return Other
	}
	return Class(cs[i])
}

// Index returns the position of the first c, or -1.
func (cs Classes) Index(c Class) int {
	for i := range len(cs) {
		if Class(cs[i]) == c {
			return i
		}
	}
	return -1
}

// Has reports whether c is in the list.
func (cs Classes) Has(c Class) bool { return cs.Index(c) >= 0 }

// Collection reports whether the class is that of a slice or a map.
func (c Class) Collection() bool { return c == Slice || c == Map }

// Scalar reports whether values of the class refer to nothing else.
func (c Class) Scalar() bool {
	return c == Bool || c == Int || c == Float || c == Duration || c == String
}
