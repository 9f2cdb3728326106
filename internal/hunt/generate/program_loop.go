package generate

import (
	"fmt"
	"slices"
	"strings"
)

// A loop is a counted loop that carries one value. It is tested at its head, or guarded and tested at its end.
type loop struct {
	*program
	name, before string // of its header, and of the block that enters it
	counter      string // its integer type
	less, bound  string
}

func (p *program) loop() {
	l := loop{program: p, name: p.fresh("loop"), before: p.block, counter: "i64", less: pick(p.generator, "slt", "ult")}
	if l.bound = "%n"; len(p.counters) > 0 {
		l.bound = pick(p.generator, "2", "3", "%n", p.counters[0])
	} else if p.chance(15) {
		l.bound = pick(p.generator, "3", "4", "8", "13")
	}
	wideBound := l.bound
	if p.chance(15) {
		l.counter, l.bound = "i32", p.let("trunc i64 %s to i32", l.bound)
	}
	outer, start, first, rotated := p.scope, p.recent(), pick(p.generator, "0", "0", "0", "1"), p.chance(60)
	var exits []string // the incoming values of the exit
	leaveUnless := func(condition, label, value string) {
		p.do("br i1 %s, label %%%s, label %%%s.exit", condition, label, l.name)
		exits = append(exits, fmt.Sprintf("[ %s, %%%s ]", value, p.block))
	}
	if rotated {
		leaveUnless(l.isBelowBound(first), l.name, start)
	} else {
		p.do("br label %%%s", l.name)
	}

	p.begin(l.name)
	i, carried, walker := l.phi("i", l.counter, first), l.phi("carried", p.t, start), ""
	if p.Memory && p.chance(15) {
		walker = l.phi("walker", "ptr", pick(p.generator, "%p", "%q"))
		p.walkers = append(slices.Clip(p.walkers), walker)
	}
	if !rotated {
		leaveUnless(l.isBelowBound(i), l.name+".body", carried)
		p.begin(l.name + ".body")
	}
	p.counters = append(slices.Clip(p.counters), l.index(i, wideBound))
	next := p.loopBody(carried)
	if p.chance(6) {
		leaveUnless(p.condition(), l.name+".latch", next)
	} else {
		p.do("br label %%%s.latch", l.name)
	}

	p.begin(l.name + ".latch")
	for at, line := range p.lines {
		p.lines[at] = strings.Replace(line, carried+".next", next, 1)
	}
	if walker != "" {
		p.do("%s.next = getelementptr %s%s, ptr %[1]s, i64 1", walker, pick(p.generator, "", "inbounds "), p.t)
	}
	p.do("%s.next = add %s%s %[1]s, %[4]d", i, pick(p.generator, "", "nsw ", "nuw nsw ", "nuw nsw "), l.counter, pick(p.generator, 1, 1, 1, 1, 1, 2))
	if rotated {
		leaveUnless(l.isBelowBound(i+".next"), l.name, next)
	} else {
		p.do("br label %%%s", l.name)
	}
	p.begin(l.name + ".exit")
	p.scope = outer
	p.keep(p.let("phi %s %s", p.t, strings.Join(exits, ", ")))
}

// phi writes a value of the header, which the latch gives anew under its name with ".next".
func (l loop) phi(stem, t, start string) string {
	name := "%" + l.name + "." + stem
	l.do("%s = phi %s [ %s, %%%s ], [ %[1]s.next, %%%[5]s.latch ]", name, t, start, l.before, l.name)
	return name
}

func (l loop) isBelowBound(count string) string {
	return l.let("icmp %s %s %s, %s", l.less, l.counter, count, l.bound)
}

// index returns the counter as an i64, which sometimes runs downward.
func (l loop) index(counter, bound string) string {
	if l.counter != "i64" {
		counter = l.let("%s i32 %s to i64", pick(l.generator, "sext", "zext"), counter)
	}
	if l.chance(8) {
		return l.let("sub i64 %s, %s", bound, counter)
	}
	return counter
}

// loopBody returns the value that goes round: that of a map, a reduction or a recurrence.
func (p *program) loopBody(carried string) string {
	const mapping, reduction, recurrence = 0, 1, 2
	kind := pick(p.generator, mapping, mapping, reduction, reduction, recurrence)
	if kind == recurrence {
		p.keep(carried)
	}
	if p.Memory {
		p.load()
	}
	p.statements(p.IntN(3))
	switch {
	case kind == mapping && p.Memory:
		p.store(p.address(), p.arithmetic(p.latest()))
		return carried
	case kind == recurrence:
		return p.arithmetic(p.latest())
	}
	return p.binary(carried, p.latest())
}
