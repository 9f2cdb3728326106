package generate

import (
	"fmt"
	"strings"
)

// localLength is the number of elements in a local or a global. A constant index stays two below it.
const localLength = 6

func (p *program) local() {
	p.do("%%local = alloca [%d x %s], align 16", localLength, p.t)
	if p.marked = p.chance(30); p.marked {
		p.do("call void @llvm.lifetime.start.p0(ptr %%local)%s", p.strictness())
	}
	if p.Tame || p.Callee != "" || p.chance(85) {
		p.do("call void @llvm.memset.p0.i64(ptr %%local, i8 0, i64 %d, i1 false)%s", localLength*p.Element.size, p.strictness())
	}
	p.bases = append(p.bases, "%local", "%local", "%local")
}

// address returns a pointer with room for two elements.
func (p *program) address() string {
	base, index := pick(p.generator, p.bases...), fmt.Sprint(pick(p.generator, 0, 0, 0, 1, 1, 2, 3))
	isArray := base == "%p" || base == "%q"
	if len(p.counters) > 0 && p.chance(85) {
		switch index = pick(p.generator, p.counters...); {
		case !isArray:
			index = p.let("and i64 %s, 3", index)
		case p.chance(20):
			index = p.let("%s %si64 %s, %d", pick(p.generator, "add", "add", "mul"), pick(p.generator, "", "nsw "), index, pick(p.generator, 1, 2, 2))
		}
	} else if p.chance(8) {
		index = p.let("and i64 %%n, 3")
	}
	if isArray && p.chance(4) {
		base = p.let("select i1 %s, ptr %%p, ptr %%q", p.condition())
	}
	if isArray && len(p.walkers) > 0 && p.chance(70) {
		base, index = pick(p.generator, p.walkers...), pick(p.generator, "0", "0", "1")
	}
	if p.chance(3) && len(p.counters) == 0 {
		slot := p.let("alloca ptr, align 8")
		p.do("store ptr %s, ptr %s, align 8", base, slot)
		base = p.let("load ptr, ptr %s, align 8", slot)
	}
	if index == "0" {
		return base
	}
	return p.let("getelementptr %s%s, ptr %s, i64 %s", pick(p.generator, "", "inbounds ", "inbounds "), p.t, base, index)
}

func (p *program) volatility() string {
	if !p.Tame && p.chance(3) {
		return "volatile "
	}
	return ""
}

func (p *program) loadAt(address string) string {
	return p.let("load %s%s, ptr %s, align %d", p.volatility(), p.t, address, p.Element.size)
}

func (p *program) load() { p.keep(p.loadAt(p.address())) }

func (p *program) store(address, value string) {
	p.do("store %s%s %s, ptr %s, align %d", p.volatility(), p.t, value, address, p.Element.size)
}

func (p *program) access() {
	switch n := p.IntN(20); {
	case n < 6:
		p.load()
	case n < 12:
		p.store(p.address(), pick(p.generator, p.recent(), p.recent(), p.operand()))
	case n < 15:
		address := p.address()
		p.store(address, p.arithmetic(p.loadAt(address)))
	case n < 16 && p.Element != X87:
		p.neighbours()
	case n < 18:
		p.copyAs()
	default:
		p.bulk()
	}
}

// neighbours does the same to two elements in a row, which invites a vector.
func (p *program) neighbours() {
	from, to, other := p.address(), p.address(), p.operand()
	second := func(address string) string { return p.let("getelementptr inbounds %s, ptr %s, i64 1", p.t, address) }
	a, b := p.loadAt(from), p.loadAt(second(from))
	a, b = p.binary(a, other), p.binary(b, other)
	p.store(to, a)
	p.store(second(to), b)
}

// copyAs moves bytes under another type than the element's.
func (p *program) copyAs() {
	t := fmt.Sprint("i", p.Element.bits)
	if p.Element != X87 && p.chance(30) {
		t = fmt.Sprintf("<2 x %s>", p.t)
	} else if !p.Tame {
		t = pick(p.generator, t, "i8", "i16")
	}
	p.do("store %s %s, ptr %s, align 1", t, p.let("load %s, ptr %s, align 1", t, p.address()), p.address())
}

func (p *program) bulk() {
	to, from, length := p.address(), p.address(), fmt.Sprint(p.Element.size*pick(p.generator, 1, 2))
	if len(p.counters) == 0 && p.chance(25) {
		to, from, length = "%p", "%q", p.let("mul i64 %%n, %d", p.Element.size)
	}
	if p.chance(35) {
		p.do("call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 %s, i1 false)%s", to, length, p.strictness())
		return
	}
	name := "memmove"
	if !p.Tame && p.chance(60) {
		name = "memcpy"
	}
	p.do("call void @llvm.%s.p0.p0.i64(ptr %s, ptr %s, i64 %s, i1 false)%s", name, to, from, length, p.strictness())
}

// call writes a call of a function of the Library.
func (p *program) call() {
	name := pick(p.generator, "pure", "pure", "use", "use", "use")
	if p.Memory {
		name = pick(p.generator, name, name, "peek", "peek", "poke", "keep")
	}
	switch name {
	case "pure":
		p.keep(p.let("call %s @pure.%[1]s(%[1]s %s)%s", p.t, p.recent(), p.strictness()))
	case "use":
		p.do("call void @use.%s(%[1]s %s)%s", p.t, p.recent(), p.strictness())
	case "peek":
		p.keep(p.let("call %s @peek.%[1]s(ptr %s)%s", p.t, p.address(), p.strictness()))
	case "poke":
		p.do("call void @poke.%s(ptr %s, %[1]s %[3]s)%[4]s", p.t, p.address(), p.recent(), p.strictness())
	default:
		p.do("call void @keep.%s(ptr %s)%s", p.t, p.address(), p.strictness())
	}
}

func (p *program) callCallee() {
	count := pick(p.generator, append([]string{"%n", "%n", "2"}, p.counters...)...)
	p.keep(p.let("call %s @%s(ptr %s, ptr %s, i64 %s, %[1]s %[6]s, %[1]s %[7]s)", p.t, p.Callee, p.address(), p.address(), count, p.recent(), p.operand()))
	p.called = true
}

// Features names what a generated function has beyond scalar arithmetic.
var Features = []string{"memory", "calls", "loops", "constrained", "x86_fp80"}

// Has reports whether a generated module has one of the Features.
func Has(module, feature string) bool {
	_, body, _ := strings.Cut(module, "define ")
	for _, mark := range map[string][]string{
		"memory": {"load ", "store ", "@llvm.mem"}, "calls": {"@pure.", "@use.", "@peek.", "@poke.", "@keep.", "@inner("},
		"loops": {"label %loop"}, "constrained": {".constrained."}, "x86_fp80": {"x86_fp80"},
	}[feature] {
		if strings.Contains(body, mark) {
			return true
		}
	}
	return false
}
