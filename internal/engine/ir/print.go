package ir

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// String lists the unit's functions, then its types and writers.
func (u *Unit) String() string {
	var parts []string
	for _, f := range u.Funcs {
		parts = append(parts, f.String())
	}
	var b strings.Builder
	for _, t := range u.Types {
		fmt.Fprintf(&b, "type %s\n", t.Name)
		for _, m := range t.Methods {
			fmt.Fprintf(&b, "    method %s%s\n", m.Name, when(m.Pointer, " on a pointer"))
		}
		for _, e := range t.Embeds {
			fmt.Fprintf(&b, "    embeds %s %s\n", e.Field, e.Type)
		}
	}
	for _, w := range u.Writers {
		if w.Targets != nil {
			fmt.Fprintf(&b, "behind %s: %s\n", w.Key, strings.Join(w.Targets, ", "))
			continue
		}
		fmt.Fprintf(&b, "writers of %s%s\n", w.Key, when(w.Escapes, ", which escapes"))
		for _, name := range w.Stores {
			fmt.Fprintf(&b, "    stored by %s\n", name)
		}
		for _, name := range w.Tweaks {
			fmt.Fprintf(&b, "    tweaked by %s\n", name)
		}
	}
	for _, r := range u.Registrations {
		fmt.Fprintf(&b, "%s adds to %s%s\n", r.By, r.Key, when(r.Through != "", " through "+r.Through))
	}
	if b.Len() > 0 {
		parts = append(parts, b.String())
	}
	return strings.Join(parts, "\n")
}

// String lists the function, an instruction a line, each with its line and column.
func (f *Func) String() string {
	f.unpack()
	var b strings.Builder
	var params, results []string
	for i := range len(f.Params) {
		params = append(params, fmt.Sprintf("r%d %s", i, f.Params.At(i).name()))
	}
	for i := range f.FreeVars {
		params = append(params, fmt.Sprintf("r%d free", len(f.Params)+i))
	}
	for i := range len(f.Results) {
		results = append(results, f.Results.At(i).name())
	}
	fmt.Fprintf(&b, "func %s(%s)%s  %s\n", f.Name, strings.Join(params, ", "), when(results != nil, " ("+strings.Join(results, ", ")+")"), f.Site)
	notes := strings.Join(setBits(f.Traits, traitNames), " ") + when(f.Recursive, " recursive") +
		when(f.Deadline > 0, " deadline="+f.Deadline.String()) + when(f.Attempts > 0, fmt.Sprint(" attempts=", f.Attempts))
	if notes != "" {
		fmt.Fprintf(&b, "  traits: %s\n", strings.TrimSpace(notes))
	}
	for i := range f.Blocks {
		f.printBlock(&b, i)
	}
	return b.String()
}

func (f *Func) printBlock(b *strings.Builder, i int) {
	block := &f.Blocks[i]
	fmt.Fprintf(b, "  %s:", f.label(i, block.Params))
	if block.Heads > 0 {
		loop := f.Loops[block.Heads-1]
		traits := when(loop.Items, ", over items") + when(loop.Indexed, ", indexed") + when(loop.Capped, ", capped") + when(loop.Batch, ", a batch") + when(loop.Collects, ", collects")
		fmt.Fprintf(b, " loop to b%d%s%s", loop.End-1, traits, loop.At.suffix())
	}
	b.WriteByte('\n')
	var edges []string
	for _, edge := range block.Edges {
		edges = append(edges, f.label(edge.To, edge.Args))
	}
	jump := "goto " + strings.Join(edges, " else ")
	for j := range block.Instrs {
		in := &block.Instrs[j]
		text := f.operation(in)
		switch in.Op {
		case Branch:
			text, edges = text+" "+jump, nil
		case Store, MapStore, Send, Return:
		default:
			if in.Dst >= 0 {
				text = fmt.Sprintf("r%d%s = %s", in.Dst, in.resultType(), text)
			}
		}
		flags := setBits(in.Flags, flagNames)
		fmt.Fprintf(b, "    %s%s%s\n", text, when(flags != nil, " ["+strings.Join(flags, " ")+"]"), in.At.suffix())
	}
	if edges != nil {
		fmt.Fprintf(b, "    %s\n", jump)
	}
}

func (in *Instr) resultType() string {
	address := in.Op == Alloc || in.Op == FieldAddr || in.Op == IndexAddr
	return when(in.Class != 0 && in.Class != Other, " "+when(address, "*")+in.Class.name())
}

// local leaves f's own package out of a name.
func (f *Func) local(name string) string {
	if pkg := PackageOf(f.Name); PackageOf(name) == pkg {
		return strings.Replace(name, pkg+":", "", 1)
	}
	return name
}

// forms spell the operations. $0, $1 and $2 are arguments, $* all of them and $+ all but the first.
var forms = map[Op]string{
	Copy: "$0", Mix: "mix($*)", Alloc: "new($name)", Make: "make($*)", Load: "*$0", Store: "*$0 = $1",
	FieldAddr: "&$0.$name", Field: "$0.$name", IndexAddr: "&$0[$1]", Index: "$0[$1]", Subslice: "$0[$1:$2]",
	Lookup: "lookup $0[$1]", MapStore: "$0[$1] = $2", Next: "next $0", Unary: "$token$0", Binary: "$0 $token $1",
	Convert: "convert $0", Box: "box $0 as $name", Assert: "$0.($name$methods)", Extract: "$0#$N",
	Closure: "closure $name($*)", Bind: "bind $name($*)", Builtin: "builtin $name($*)", Call: "$name($*)",
	Invoke: "invoke $0.$name($+)", Apply: "apply $0($+)", Send: "$0 <- $1", Receive: "<-$0", Select: "select($*) sends=$N",
	Branch: "if $0", Return: "return $*",
}

func (f *Func) operation(in *Instr) string {
	args := f.operands(in.Args)
	arg := func(i int) string { return strings.Join(args[min(i, len(args)):min(i+1, len(args))], "") }
	form, known := forms[in.Op]
	if !known {
		form = fmt.Sprintf("op%d $name($*)", in.Op)
	}
	return strings.TrimSpace(strings.NewReplacer(
		"$0", arg(0), "$1", arg(1), "$2", arg(2), "$*", strings.Join(args, ", "), "$+", strings.Join(args[min(1, len(args)):], ", "),
		"$name", f.local(in.Name), "$token", in.Token.String(), "$N", strconv.Itoa(in.N),
		"$methods", when(in.Methods != nil, "{"+strings.Join(in.Methods, ", ")+"}"),
	).Replace(form))
}

func (f *Func) label(block int, regs []Reg) string {
	return fmt.Sprintf("b%d%s", block, when(len(regs) > 0, "("+strings.Join(f.operands(regs), ", ")+")"))
}

func (f *Func) operands(regs []Reg) []string {
	texts := make([]string, len(regs))
	for i, r := range regs {
		if texts[i] = fmt.Sprint("r", r); r < 0 {
			texts[i] = f.Consts[^r].String()
		}
	}
	return texts
}

// String spells the constant as source code would, or "?" if it is not known.
func (c Const) String() string {
	switch c.Kind {
	case ZeroConst:
		return "zero"
	case FuncConst:
		return c.Text
	case GlobalConst:
		return "&" + c.Text
	case TargetConst:
		return "target(" + c.Text + ")"
	case UnknownConst:
		return "?"
	}
	switch c.Class {
	case String:
		return strconv.Quote(c.Text)
	case Bool:
		return strconv.FormatBool(c.Int != 0)
	case Float:
		return strconv.FormatFloat(c.Float, 'g', -1, 64)
	case Duration:
		return time.Duration(c.Int).String()
	}
	return strconv.FormatInt(c.Int, 10)
}

func (p Pos) suffix() string { return when(p.Line > 0, fmt.Sprintf("  @%d:%d", p.Line, p.Col)) }

var classNames = map[Class]string{
	Other: "other", Bool: "bool", Int: "int", Float: "float", Duration: "duration", String: "string", Error: "error",
	Context: "context", Request: "request", Response: "response", Handler: "handler", RPCOptions: "options", Reader: "reader",
	Function: "func", Pointer: "pointer", Interface: "interface", Struct: "struct", Slice: "slice", Map: "map", Chan: "chan",
}

func (c Class) name() string {
	if name, ok := classNames[c]; ok {
		return name
	}
	return string(rune(c))
}

var traitNames = map[Traits]string{
	Network: "network", Dispatches: "dispatches", Applies: "applies", Waits: "waits", Wires: "wires", UsesStreams: "streams", Impure: "impure",
}

var flagNames = map[Flags]string{
	Go: "go", Defer: "defer", CommaOk: "ok", Chained: "chained", Talks: "talks", Relays: "relays", Dynamic: "dynamic", Yield: "yield",
	Nonblocking: "default", Growth: "growth", Signal: "signal", Window: "window", Incidental: "incidental", Keyed: "keyed",
	Plugins: "plugins", State: "state", Late: "late",
}

// setBits names the members of a set. One that has no name shows as its number.
func setBits[T Traits | Flags](set T, names map[T]string) (members []string) {
	for bit := T(1); bit != 0; bit <<= 1 {
		if name, ok := names[bit]; set&bit != 0 && ok {
			members = append(members, name)
		} else if set&bit != 0 {
			members = append(members, fmt.Sprintf("%#x", uint64(bit)))
		}
	}
	return members
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
