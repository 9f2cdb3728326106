package generate

import (
	"fmt"
	"maps"
	"strings"
)

func (t valueType) String() string {
	name := [...]string{"half", "float", "double", "i16", "i32", "i64", "i4", "i1"}[t.scalar]
	if t.lanes > 0 {
		return fmt.Sprintf("<%d x %s>", t.lanes, name)
	}
	return name
}

// suffix returns the type as a part of an intrinsic's name.
func (t valueType) suffix() string {
	name := [...]string{"f16", "f32", "f64", "i16", "i32", "i64", "i4", "i1"}[t.scalar]
	if t.lanes > 0 {
		return fmt.Sprintf(".v%d%s", t.lanes, name)
	}
	return "." + name
}

// A header holds the parts of a definition's first line.
type header struct {
	result [stages]string
	params [stages][]string
	modes  string
}

func (g *generator) header(result valueType) (h header) {
	// Now and then an attribute comes or goes on the way to the target.
	attributes := func(t valueType, changeRate int) (texts [stages]string) {
		for stage := range stages {
			switch {
			case stage > 0 && !g.chance(changeRate):
				texts[stage] = texts[stage-1]
			case g.chance(g.attrRate + stage*g.attrRate):
				texts[stage] = g.attributes(t)
			}
		}
		return texts
	}
	h.result = attributes(result, 30)
	for _, param := range g.params {
		for stage, text := range attributes(param.t, 5) {
			h.params[stage] = append(h.params[stage], fmt.Sprint(param.t, " ", text, param.text))
		}
	}
	if g.chance(20) {
		mode := func() string { return pick(g, "ieee", "preserve-sign", "preserve-sign", "positive-zero", "dynamic") }
		h.modes = fmt.Sprintf(`"denormal-fp-math%s"="%s" `, pick(g, "", "", "", "", "-f32"), pick(g, mode(), mode()+","+mode()))
	}
	return h
}

// A writer prints one stage of a function.
type writer struct {
	stage, rewrites int
	body            strings.Builder
	block           string
	names           map[*node]string // of the values that dominate this point
	copies          map[*node]int
}

func (g *generator) write(name string, h header, root *node, stage int) string {
	w := &writer{stage: stage, rewrites: g.rewrites * stage / (stages - 1), block: "entry", names: map[*node]string{}, copies: map[*node]int{}}
	w.line("ret %s", w.typed(root))
	return fmt.Sprintf("define %s%s @%s(%s) %s{\nentry:\n%s}\n", h.result[stage], root.t, name, strings.Join(h.params[stage], ", "), h.modes, &w.body)
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.body, "  "+format+"\n", args...) }

func (w *writer) label(name string) {
	w.block = name
	w.body.WriteString(name + ":\n")
}

func (w *writer) typed(n *node) string { return n.t.String() + " " + w.value(n) }

func (w *writer) value(n *node) string {
	switch {
	case n.op == "":
		return n.text
	case n.op == "=>" && n.id <= w.rewrites:
		return w.value(n.args[1])
	case n.op == "=>":
		return w.value(n.args[0])
	case w.names[n] != "" && !n.twice[w.stage]:
		return w.names[n]
	}
	name := fmt.Sprint("v", n.id, strings.Repeat("x", w.copies[n]))
	w.copies[n]++
	switch n.op {
	case "assuming":
		w.line("call void @llvm.assume(%s)", w.typed(n.args[0]))
		w.names[n] = w.value(n.args[1])
	case "using":
		w.line("call void @use(%s)", w.typed(n.args[0]))
		w.names[n] = w.value(n.args[1])
	default:
		w.line("%%%s = %s", name, w.instruction(n, name))
		w.names[n] = "%" + name
	}
	return w.names[n]
}

// instruction writes what the operands need, and returns the text after the "=".
func (w *writer) instruction(n *node, name string) string {
	a, op := n.args[0], n.op+" "+n.flags
	switch n.op {
	case "fadd", "fsub", "fmul", "fdiv", "frem", "and", "or", "xor", "add", "sub", "shl", "lshr", "ashr":
		return op + w.typed(a) + ", " + w.value(n.args[1])
	case "fneg", "freeze", "select":
		return op + w.list(n.args)
	case "phi":
		return w.diamond(n, name)
	case "extract", "insert":
		return fmt.Sprint(n.op, "element ", w.list(n.args[:len(n.args)-1]), ", i8 ", n.args[len(n.args)-1].text)
	case "shuffle":
		return "shufflevector " + w.list(n.args[:2]) + ", <2 x i32> " + n.args[2].text
	case "class":
		return fmt.Sprintf("call %s @llvm.is.fpclass%s(%s, i32 %s)", n.t, a.t.suffix(), w.typed(a), n.args[1].text)
	case "frexp.0", "frexp.1", "modf.0", "modf.1":
		function, field, _ := strings.Cut(n.op, ".")
		second, suffix := a.t, a.t.suffix()
		if function == "frexp" {
			second.scalar += halfInt
			suffix += second.suffix()
		}
		both := fmt.Sprintf("{ %s, %s }", a.t, second)
		w.line("%%%s.both = call %s @llvm.%s%s(%s)", name, both, function, suffix, w.typed(a))
		return fmt.Sprintf("extractvalue %s %%%s.both, %s", both, name, field)
	case "fptosi.sat", "fptoui.sat", "lround", "lrint":
		return w.call(n, n.op+n.t.suffix()+a.t.suffix())
	case "ldexp":
		return w.call(n, n.op+n.t.suffix()+n.args[1].t.suffix())
	}
	switch {
	case isComparison(n.op) && a.t.isFloat():
		return fmt.Sprint("fcmp ", n.flags, n.op, " ", w.typed(a), ", ", w.value(n.args[1]))
	case isComparison(n.op):
		return fmt.Sprint("icmp ", n.op, " ", w.typed(a), ", ", w.value(n.args[1]))
	case strings.HasPrefix(n.op, "reduce."):
		return w.call(n, "vector."+n.op+n.args[len(n.args)-1].t.suffix())
	case a.t != n.t:
		return fmt.Sprint(op, w.typed(a), " to ", n.t)
	}
	return w.call(n, n.op+n.t.suffix())
}

func (w *writer) list(nodes []*node) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = w.typed(n)
	}
	return strings.Join(texts, ", ")
}

func (w *writer) call(n *node, intrinsic string) string {
	return fmt.Sprintf("call %s%s%s @llvm.%s(%s)", n.flags, n.result, n.t, intrinsic, w.list(n.args))
}

// diamond computes each arm of a selection in a block of its own.
func (w *writer) diamond(n *node, name string) string {
	w.line("br %s, label %%%s.1, label %%%s.2", w.typed(n.args[0]), name, name)
	var incoming []string
	outer := w.names
	for arm := 1; arm <= 2; arm++ {
		w.names = maps.Clone(outer)
		w.label(fmt.Sprint(name, ".", arm))
		value := w.value(n.args[arm])
		incoming = append(incoming, fmt.Sprintf("[ %s, %%%s ]", value, w.block))
		w.line("br label %%%s.end", name)
	}
	w.names = outer
	w.label(name + ".end")
	return fmt.Sprint("phi ", n.flags, n.t, " ", strings.Join(incoming, ", "))
}
