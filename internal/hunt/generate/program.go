package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Shape says what a program is made of.
type Shape struct {
	Element                           Element
	Memory, Calls, Loops, Constrained bool
	// Tame makes one result right on the inputs of a native run: it leaves out promises that they
	// might break, unwritten locals, and whatever reads a NaN's bits.
	Tame bool
	// Callee, if not "", is a function of the program's own type that it calls.
	Callee string
}

// A program is a function being written, of the type T (ptr %p, ptr %q, i64 %n, T %x, T %y).
type program struct {
	Shape
	*generator
	t     string // the name of the element type
	lines []string
	names int
	block string
	scope
	flags       string // of some float operations
	environment string // the metadata operands of a constrained intrinsic
	called      bool
	marked      bool // the local has lifetime markers
}

// A scope holds what dominates the end of the current block.
type scope struct {
	values   []string
	bases    []string
	counters []string // of the loops around, innermost last
	walkers  []string // pointers that the loops around advance
}

// Program returns a definition of @src. It needs Prelude.
func Program(r *rand.Rand, shape Shape) string {
	g := &generator{Rand: r}
	p := &program{Shape: shape, generator: g, t: shape.Element.Name, block: "entry"}
	p.values, p.bases = []string{"%y", "%x"}, []string{"%p", "%p", "%q", pick(g, "%q", "%q", "@g."+p.t)}
	if !p.Tame {
		p.flags, p.attrRate = pick(g, "", "", "", "", "", "nnan ", "ninf ", "nsz ", "reassoc ", "reassoc nsz "), pick(g, 0, 0, 40)
	}
	if strings.Contains(p.flags, "nsz") && p.Element == X87 {
		p.flags = "" // beyond the reference
	}
	p.environment = fmt.Sprintf(`metadata !"round.%s", metadata !"fpexcept.%s"`, pick(g, "dynamic", "dynamic", "tonearest", "upward"), pick(g, "strict", "strict", "maytrap", "ignore"))
	if p.Memory && p.chance(25) {
		p.local()
	}
	if p.Loops {
		p.statements(p.IntN(2))
		p.loop()
		p.statements(p.IntN(3) / 2)
	} else {
		p.statements(2 + p.IntN(4))
	}
	if p.Callee != "" && !p.called {
		p.callCallee()
	}
	if p.marked {
		p.do("call void @llvm.lifetime.end.p0(ptr %%local)%s", p.strictness())
	}
	return fmt.Sprintf("define %s @src(ptr %s%%p, ptr %s%%q, i64 %s%%n, %[1]s %%x, %[1]s %%y)%[5]s {\nentry:\n%[6]s  ret %[1]s %[7]s\n}\n",
		p.t, p.pointerPromise(), p.pointerPromise(), pick(g, "", "noundef "), p.strictness(), strings.Join(p.lines, ""), p.latest())
}

func (p *program) pointerPromise() string {
	if !p.chance(p.attrRate * 2) {
		return ""
	}
	return pick(p.generator, "noalias ", "noalias ", "noalias ", "noundef ", "nonnull ", "align 16 ", "dereferenceable(32) ", "readonly ", "captures(none) ",
		"noundef align 16 dereferenceable(64) ")
}

func (p *program) strictness() string {
	if p.Constrained {
		return " strictfp"
	}
	return ""
}

func (p *program) fresh(stem string) string {
	p.names++
	return fmt.Sprint(stem, p.names)
}

func (p *program) do(format string, args ...any) {
	p.lines = append(p.lines, "  "+fmt.Sprintf(format, args...)+"\n")
}

// let writes an instruction, and returns the name of its result.
func (p *program) let(format string, args ...any) string {
	name := p.fresh("%v")
	p.do("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (p *program) begin(block string) {
	p.block, p.lines = block, append(p.lines, block+":\n")
}

func (p *program) keep(value string) { p.values = append(slices.Clip(p.values), value) }

func (p *program) latest() string { return p.values[len(p.values)-1] }

// recent favours the latest values, so that little of the program is dead.
func (p *program) recent() string {
	return p.values[len(p.values)-1-p.IntN(1+p.IntN(len(p.values)))]
}

func (p *program) operand() string {
	if p.chance(25) {
		return p.Element.constant(pick(p.generator, 1, 1, 2, -1, 0.5, 3, 0))
	}
	return pick(p.generator, p.values...)
}

func (p *program) statements(count int) {
	for range count {
		switch n := p.IntN(20); {
		case n < 11 && p.Memory && (n < 7 || !p.Calls):
			p.access()
		case n < 13 && p.Calls:
			p.call()
		case n == 13 && p.Callee != "":
			p.callCallee()
		case n == 14 && p.Loops && len(p.counters) == 1 && p.chance(50):
			p.loop()
		case n == 15 || n == 16:
			p.branch()
		default:
			p.keep(p.arithmetic(p.recent()))
		}
	}
}

// arithmetic returns a function of a and other values.
func (p *program) arithmetic(a string) string {
	switch n := p.IntN(20); {
	case n == 0:
		return p.let("fneg %s %s", p.t, a)
	case n == 1:
		return p.let("call %s @llvm.fabs.%s(%[1]s %[3]s)%[4]s", p.t, p.Element.suffix, a, p.strictness())
	case n == 2:
		return p.let("select i1 %s, %s %s, %[2]s %[4]s", p.condition(), p.t, a, p.operand())
	case n == 4 && !p.Tame && p.chance(30):
		return p.let("freeze %s %s", p.t, a)
	case n == 5 && !p.Tame && !p.Constrained && p.Element != X87:
		return p.let("call %s @llvm.%s.%s(%[1]s %[4]s, %[1]s %[5]s)", p.t, pick(p.generator, "copysign", "maximum", "minimumnum"), p.Element.suffix, a, p.operand())
	case n == 3 && !p.Constrained && len(p.counters) > 0:
		return p.binary(a, p.let("sitofp i64 %s to %s", pick(p.generator, p.counters...), p.t))
	}
	return p.binary(a, p.operand())
}

func (p *program) binary(a, b string) string {
	op := pick(p.generator, "fadd", "fadd", "fadd", "fmul", "fmul", "fmul", "fsub", "fdiv")
	if p.Constrained {
		return p.let("call %s @llvm.experimental.constrained.%s.%s(%[1]s %[4]s, %[1]s %[5]s, %[6]s) strictfp", p.t, op, p.Element.suffix, a, b, p.environment)
	}
	return p.let("%s %s%s %s, %s", op, pick(p.generator, p.flags, p.flags, p.flags, ""), p.t, a, b)
}

func (p *program) condition() string {
	switch n := p.IntN(8); {
	case n == 0 && p.Memory:
		return p.let("icmp %s ptr %%p, %%q", pick(p.generator, "eq", "ne", "ult"))
	case n < 4:
		return p.let("icmp %s i64 %s, %d", pick(p.generator, "eq", "ne", "ult", "sgt"), pick(p.generator, append([]string{"%n"}, p.counters...)...), pick(p.generator, 0, 1, 2, 5, 11))
	}
	predicate := pick(p.generator, "olt", "ogt", "ule", "oeq", "une")
	if p.Constrained {
		_, exceptions, _ := strings.Cut(p.environment, ", ")
		return p.let(`call i1 @llvm.experimental.constrained.%s.%s(%s %s, %[3]s %[5]s, metadata !%[6]q, %[7]s) strictfp`,
			pick(p.generator, "fcmp", "fcmps"), p.Element.suffix, p.t, p.recent(), p.operand(), predicate, exceptions)
	}
	return p.let("fcmp %s %s %s, %s", predicate, p.t, p.recent(), p.operand())
}

// branch writes an if, with or without an else.
func (p *program) branch() {
	join, outer := p.fresh("join"), p.scope
	p.do("br i1 %s, label %%%s.then, label %%%[2]s.else", p.condition(), join)
	var incoming []string
	for i, side := range []string{".then", ".else"} {
		p.begin(join + side)
		p.statements(1 - i*p.IntN(2))
		p.do("br label %%%s", join)
		incoming, p.scope = append(incoming, fmt.Sprintf("[ %s, %%%s ]", p.latest(), p.block)), outer
	}
	p.begin(join)
	p.keep(p.let("phi %s %s", p.t, strings.Join(incoming, ", ")))
}
