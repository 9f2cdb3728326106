// Package generate writes small random functions as LLVM text: a source, and
// what a few plausible rewrites, right or wrong, make of it.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
)

// Options limit what is generated.
type Options struct {
	// Formats are those that half, float and perhaps double stand for, each within the next.
	// The integers i16, i32 and i64 are taken to be as wide as they are.
	Formats []softfloat.Format
	// InputBits limits the total width of the parameters.
	InputBits int
	// Plain leaves out rewrite flags, and syntax that LLVM 22 does not have.
	Plain bool
}

// Declarations goes with the functions into their module.
const Declarations = "declare void @use(half) willreturn nounwind\n"

// The scalar types. The first three are floats, and the next three their integers.
const (
	half = iota
	single
	double
	halfInt
	singleInt
	doubleInt
	smallInt
	boolean
)

type valueType struct{ scalar, lanes int } // a scalar has no lanes

func (t valueType) isFloat() bool { return t.scalar <= double }

// A node is a parameter, a constant, an instruction, or the two sides of a rewrite.
type node struct {
	op     string // "" for a leaf, or "=>"
	text   string // of a leaf
	t      valueType
	args   []*node
	flags  string
	result string // the attributes of a call's result
	id     int
	// twice lists the stages in which each use computes the value anew.
	twice [stages]bool
}

// stages counts the versions of a function: the source, one with some rewrites, and one with all.
const stages = 3

type generator struct {
	Options
	*rand.Rand
	params    []*node
	shared    []*node
	nodes     int
	rewrites  int
	flagRate  int // in percent, as are the other rates
	undefRate int
	attrRate  int
	usesLeft  int // of rewrites
}

// Functions returns three definitions with the given names. The second is the
// first with some rewrites applied, and the third has them all.
func Functions(r *rand.Rand, options Options, names [stages]string) (texts [stages]string) {
	for {
		g := &generator{Options: options, Rand: r}
		g.flagRate, g.undefRate, g.attrRate = pick(g, 0, 0, 25, 70), pick(g, 0, 0, 0, 0, 0, 25), pick(g, 0, 0, 0, 30)
		g.usesLeft = pick(g, 0, 1, 1, 1, 1, 1, 1, 2, 2, 3)
		wanted := g.usesLeft
		root := g.value(valueType{pick(g, half, half, half, half, half, single, boolean, boolean, halfInt), pick(g, 0, 0, 0, 0, 0, 2)}, pick(g, 1, 2, 2, 3))
		bits := 0
		for _, param := range g.params {
			bits += max(param.t.lanes, 1) * g.width(param.t.scalar)
		}
		if bits > options.InputBits || g.nodes > 24 || root.op == "" || g.usesLeft == wanted && wanted > 0 {
			continue
		}
		header := g.header(root.t)
		for stage, name := range names {
			texts[stage] = g.write(name, header, root, stage)
		}
		return texts
	}
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) width(scalar int) int {
	switch scalar {
	case boolean:
		return 1
	case smallInt:
		return 4
	}
	return g.Formats[scalar%halfInt].Width()
}

// value returns an expression of that type, which may share nodes with earlier ones.
func (g *generator) value(t valueType, depth int) *node {
	sameType := func(nodes []*node) []*node {
		return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.t != t })
	}
	if earlier := sameType(g.shared); len(earlier) > 0 && g.chance(35) {
		return pick(g, earlier...)
	}
	if depth > 0 {
		n := g.expand(t, depth)
		g.shared = append(g.shared, n)
		return n
	}
	if g.chance(g.undefRate / 2) {
		return g.constant("undef", t, 0)
	}
	if params := sameType(g.params); len(params) > 1 || len(params) > 0 && g.chance(35) {
		return pick(g, params...)
	}
	param := &node{text: "%" + string(rune('a'+len(g.params))), t: t}
	g.params = append(g.params, param)
	return param
}

// expand fills in a template whose result has that type.
func (g *generator) expand(t valueType, depth int) *node {
	candidates, rewrites := templates()
	if g.usesLeft > 0 && (depth == 1 || g.chance(60)) && t.scalar != doubleInt {
		candidates = rewrites
		g.usesLeft--
	}
	for {
		template := pick(g, candidates...)
		in := &instance{
			generator: g, float: pick(g, half, half, half, half, single, single, double), lanes: t.lanes, depth: depth,
			bar: g.IntN(5040), slash: g.IntN(5040), seed: g.Uint64(), bound: map[string]*node{},
		}
		if !in.fits(template, t) {
			continue
		}
		in.flags = g.floatFlags()
		before := in.build(template.sides[0], t)
		if len(template.sides) == 1 {
			return before
		}
		in.flags = pick(g, in.flags, in.flags, in.flags, "", g.floatFlags())
		sides := []*node{before, in.build(template.sides[1], t)}
		if g.chance(25) {
			slices.Reverse(sides)
		}
		g.rewrites++
		return &node{op: "=>", t: t, args: sides, id: g.rewrites}
	}
}

func (g *generator) floatFlags() string {
	if !g.chance(g.flagRate) {
		return ""
	}
	flags := pick(g, "nnan ", "ninf ", "nsz ", "nsz ", "nnan nsz ", "nnan ninf ", "nnan ninf nsz ")
	if !g.Plain && g.chance(8) {
		flags += pick(g, "reassoc ", "arcp ", "contract ", "reassoc arcp contract afn ")
	}
	return flags
}

// An instance is one use of a template.
type instance struct {
	*generator
	float, lanes, depth int
	bar, slash          int
	seed                uint64 // for what both sides must agree on
	flags               string
	bound               map[string]*node
}

// typeOf returns the type that a letter stands for. Its scalar is negative if there is none.
func (in *instance) typeOf(letter byte) valueType {
	wider := in.float + 1 + int(in.seed>>8%8/7)
	if wider >= len(in.Formats) {
		wider = -2 * halfInt
	}
	t := valueType{in.float, in.lanes}
	switch letter {
	case 'W', 'w', 'v':
		t.scalar = wider
	case 'N', 'n', 'm':
		t.scalar--
	case 'I', 'i', 'j':
		t.scalar += halfInt
	case 'J':
		t.scalar = wider + halfInt
	case 'K', 'k', 'l':
		t.scalar = smallInt
	case 'B', 'c', 'd':
		t.scalar = boolean
	case 'V', 'X', 'Y':
		t.lanes = 2
	case 'S':
		t.lanes = 0
	}
	return t
}

const variables = "xyzwvnmijklcdXY"

func (in *instance) fits(t template, want valueType) bool {
	if in.float >= len(in.Formats) || in.typeOf(t.result) != want {
		return false
	}
	if t.result == 'V' {
		in.lanes = 0 // of the lower-case variables
	}
	return !slices.ContainsFunc(t.sides, in.impossible)
}

// impossible reports whether a form needs a type that does not exist, or a scalar where there are lanes.
func (in *instance) impossible(f form) bool {
	f = f.choose(in.bar, in.slash)
	op, letter, typed := strings.Cut(f.word, ":")
	if !typed && len(op) == 1 && strings.Contains(variables, op) {
		letter = op
	}
	switch {
	case letter != "" && in.typeOf(letter[0]).scalar < 0,
		in.lanes > 0 && slices.Contains([]string{"phi", "assuming", "frexp.0", "frexp.1", "modf.0", "modf.1", "lround", "lrint"}, op),
		op == "using" && in.typeOf('F') != valueType{half, 0}:
		return true
	}
	return slices.ContainsFunc(f.items, in.impossible)
}

// build makes the nodes for a form. A constant takes the type want.
func (in *instance) build(f form, want valueType) *node {
	f = f.choose(in.bar, in.slash)
	if f.items != nil {
		return in.instruction(f.items[0].choose(in.bar, in.slash).word, f.items[1:], want)
	}
	if isConstant(f) {
		return in.constant(f.word, want, in.seed)
	}
	if in.bound[f.word] == nil {
		in.bound[f.word] = in.value(in.typeOf(f.word[0]), in.IntN(in.depth))
	}
	return in.bound[f.word]
}

func isConstant(f form) bool {
	return f.items == nil && (len(f.word) > 1 || !strings.Contains(variables, f.word))
}

func (in *instance) instruction(word string, operands []form, want valueType) *node {
	op, letter, typed := strings.Cut(word, ":")
	n := &node{op: in.predicate(op), args: make([]*node, len(operands))}
	// The operands from first to last share one type.
	first, last, common := 0, len(operands)-1, want
	switch {
	case op == "select" || op == "phi" || op == "assuming" || op == "using":
		first = 1
	case op == "insert" || op == "extract" || op == "ldexp":
		last = 0
	case op == "shuffle" || op == "class":
		last--
	case strings.HasPrefix(op, "reduce."):
		first = last
	case typed || isComparison(n.op):
		common = in.typeOf('F')
	}
	if op == "insert" || op == "shuffle" {
		common = in.typeOf('V')
	}
	for i := first; i <= last; i++ {
		if f := operands[i].choose(in.bar, in.slash); !isConstant(f) {
			n.args[i] = in.build(f, common)
			common = n.args[i].t
		}
	}
	for i, f := range operands {
		switch f = f.choose(in.bar, in.slash); {
		case n.args[i] != nil:
		case i >= first && i <= last:
			n.args[i] = in.build(f, common)
		case op == "ldexp":
			n.args[i] = in.build(f, in.typeOf('K'))
		case i > 0 && i == len(operands)-1:
			n.args[i] = in.selector(op, f.word)
		default:
			n.args[i] = in.build(f, in.typeOf('F'))
		}
	}
	switch n.t = common; {
	case typed:
		n.t = in.typeOf(letter[0])
	case op == "class" || isComparison(n.op):
		n.t.scalar = boolean
	case op == "extract" || strings.HasPrefix(op, "reduce."):
		n.t.lanes = 0
	}
	in.nodes++
	n.id = in.nodes
	in.decorate(n)
	return n
}

const (
	floatPredicates   = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true false"
	integerPredicates = "eq ne ugt uge ult ule sgt sge slt sle"
)

func isComparison(op string) bool {
	return strings.Contains(" "+floatPredicates+" "+integerPredicates+" ", " "+op+" ")
}

func (in *instance) predicate(op string) string {
	names := strings.Fields(floatPredicates)
	switch op {
	case "P", "Q":
	case "R":
		names = strings.Fields(integerPredicates)
	default:
		return op
	}
	return names[rand.NewPCG(in.seed, uint64(op[0])).Uint64()%uint64(len(names))]
}

// decorate adds the flags and attributes that an instruction can carry.
func (in *instance) decorate(n *node) {
	from := n.args[len(n.args)-1].t
	switch n.op {
	case "bitcast", "freeze", "insert", "extract", "shuffle", "class", "assuming", "using", "frexp.0", "frexp.1", "modf.0", "modf.1":
	case "add", "sub", "shl":
		n.flags = pick(in.generator, "", "", "nsw ", "nuw ")
	case "sitofp", "uitofp":
		if !in.Plain && in.chance(25) {
			n.flags = in.flags
		} else if n.op == "uitofp" && in.chance(15) {
			n.flags = "nneg "
		}
	default:
		if (n.t.isFloat() || isComparison(n.op) && from.isFloat()) && in.chance(80) {
			n.flags = in.flags
		}
		if n.t.isFloat() && in.chance(in.attrRate/2) {
			n.result = in.attributes(n.t)
		}
	}
	if in.chance(6) {
		from := 1 + in.IntN(stages-1)
		for stage := range stages {
			n.twice[stage] = (stage >= from) == (n.id%3 > 0)
		}
	}
}

func (g *generator) attributes(t valueType) (text string) {
	if t.isFloat() && g.chance(80) {
		classes := []string{"nan", "nan", "snan", "qnan", "inf", "ninf", "pinf", "zero", "nzero", "pzero", "sub", "nsub", "psub", "nnorm", "pnorm"}
		text = "nofpclass(" + pick(g, pick(g, classes...), pick(g, classes...)+" "+pick(g, classes...), "nan ninf nnorm nsub nzero") + ") "
	}
	if g.chance(30) {
		text += "noundef "
	}
	return text
}
