package reproduce

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// A buffer starts at a multiple of page in its object, and has a page to spare at each end.
const page, maxBuffer = 4096, 1 << 28

// A memory stands in for the objects that a counterexample's caller provides.
type memory struct {
	*verdict.Example
	buffers []verdict.Extent
}

func offsetOf(pointer verdict.Value) int64 { return int64(pointer.Bits.Uint64()) }

func isGlobal(object string) bool { return strings.HasPrefix(object, "@") }

func memoryOf(x *verdict.Example) *memory {
	m := &memory{Example: x}
	for _, p := range m.pointers() {
		if p.Object == "null" || isGlobal(p.Object) {
			continue
		}
		at := offsetOf(p)
		if m.find(p.Object) < 0 {
			m.buffers = append(m.buffers, verdict.Extent{Object: p.Object, From: at, To: at})
		}
		m.cover(verdict.Extent{Object: p.Object, From: at, To: at})
	}
	for _, used := range x.Extents {
		m.cover(used)
	}
	for i := range m.buffers {
		b := &m.buffers[i]
		b.From, b.To = b.From&^(page-1)-page, b.To+page
	}
	return m
}

// pointers lists those that @main must spell.
func (m *memory) pointers() (all []verdict.Value) {
	for _, input := range m.Inputs {
		all = append(all, input.Value.Scalars()...)
	}
	for _, c := range m.cells() {
		all = append(all, c.Address, c.Value)
	}
	if m.Address != nil {
		all = append(all, *m.Address)
	}
	return slices.DeleteFunc(all, func(v verdict.Value) bool { return v.Object == "" })
}

func (m *memory) cells() (all []*verdict.Cell) {
	for _, s := range m.Environment {
		if s.Cell != nil {
			all = append(all, s.Cell)
		}
	}
	return all
}

func (m *memory) find(object string) int {
	return slices.IndexFunc(m.buffers, func(b verdict.Extent) bool { return b.Object == object })
}

func (m *memory) cover(part verdict.Extent) {
	if i := m.find(part.Object); i >= 0 {
		m.buffers[i].From, m.buffers[i].To = min(m.buffers[i].From, part.From), max(m.buffers[i].To, part.To)
	}
}

// obstacle says why a module cannot hold the memory, or returns "".
func (m *memory) obstacle(module *ir.Module) string {
	for _, b := range m.buffers {
		if size := b.To - b.From; size <= 0 || size > maxBuffer {
			return "the places in memory lie too far apart"
		}
	}
	for _, p := range m.pointers() {
		isDefined := func(g *ir.Global) bool {
			return (&ir.Value{Kind: ir.GlobalRef, Name: g.Name}).Ref() == p.Object && g.AddrSpace == 0
		}
		if p.Type.AddrSpace != 0 || isGlobal(p.Object) && m.Period != 0 || isGlobal(p.Object) && !slices.ContainsFunc(module.Globals, isDefined) {
			return "@main cannot point to " + p.Object
		}
	}
	for _, g := range module.Globals {
		if g.Init == nil && (g.Constant || g.Type.Kind == ir.ArrayType && g.Type.Len == 0) {
			return "it needs a definition of @" + g.Name
		}
	}
	return ""
}

// defineGlobals gives the variables that a module's text only declares a place of their own.
func defineGlobals(text string, module *ir.Module) string {
	for _, g := range module.Globals {
		if g.Init == nil {
			defined := *g
			defined.Linkage, defined.Init = "", &ir.Value{Kind: ir.Zero, Type: g.Type}
			text = strings.Replace(text, g.String(), defined.String(), 1)
		}
	}
	return text
}

// operand spells a value with its type.
func (m *memory) operand(v verdict.Value) string {
	switch i := m.find(v.Object); {
	case v.Object == "":
		return constant(v).String()
	case i >= 0:
		return fmt.Sprintf("ptr getelementptr (i8, ptr @.object%d, i64 %d)", i, offsetOf(v)-m.buffers[i].From)
	}
	return fmt.Sprintf("ptr getelementptr (i8, ptr %s, i64 %d)", v.Object, offsetOf(v))
}

// definitions returns the buffers, and the function @.fill, which makes memory what it is on entry.
func (m *memory) definitions() string {
	var b strings.Builder
	for i, buffer := range m.buffers {
		fmt.Fprintf(&b, "@.object%d = private global [%d x i8] zeroinitializer, align %d ; %s, from offset %d\n", i, buffer.To-buffer.From, page, buffer.Object, buffer.From)
	}
	b.WriteString("\ndefine private void @.fill() {\n")
	for i, buffer := range m.buffers {
		if m.Period != 0 { // The run of one side may have written where no cell lies.
			fmt.Fprintf(&b, "  store [%d x i8] zeroinitializer, ptr getelementptr (i8, ptr @.object%d, i64 %d), align 1\n", m.Period, i, -buffer.From)
		}
	}
	if m.Address != nil && m.Period == 0 {
		// One side may leave the place alone, and must not find the other's value there.
		fmt.Fprintf(&b, "  store %s, %s, align 1\n", m.operand(m.neither()), m.operand(*m.Address))
	}
	for _, c := range m.cells() {
		if !c.Value.Poison {
			fmt.Fprintf(&b, "  store %s, %s, align 1\n", m.operand(c.Value), m.operand(c.Address))
		}
	}
	return b.String() + m.repetition() + "  ret void\n}\n"
}

// repetition returns the code that copies the first period of each buffer to the rest of it.
func (m *memory) repetition() string {
	var b strings.Builder
	for i, buffer := range m.buffers {
		if m.Period == 0 || buffer.To <= int64(m.Period) {
			continue
		}
		fmt.Fprintf(&b, repeat, i, -buffer.From, m.Period, buffer.To-buffer.From)
	}
	return b.String()
}

const repeat = `  br label %%start%[1]d
start%[1]d:
  br label %%copy%[1]d
copy%[1]d:
  %%from%[1]d = phi i64 [ %[2]d, %%start%[1]d ], [ %%next%[1]d, %%copy%[1]d ]
  %%to%[1]d = add i64 %%from%[1]d, %[3]d
  %%old%[1]d = getelementptr i8, ptr @.object%[1]d, i64 %%from%[1]d
  %%new%[1]d = getelementptr i8, ptr @.object%[1]d, i64 %%to%[1]d
  %%byte%[1]d = load i8, ptr %%old%[1]d
  store i8 %%byte%[1]d, ptr %%new%[1]d
  %%next%[1]d = add i64 %%from%[1]d, 1
  %%end%[1]d = add i64 %%to%[1]d, 1
  %%more%[1]d = icmp ult i64 %%end%[1]d, %[4]d
  br i1 %%more%[1]d, label %%copy%[1]d, label %%done%[1]d
done%[1]d:
`

// neither returns a value for the compared place that neither side leaves there, if its type has a third.
func (m *memory) neither() verdict.Value {
	v := verdict.Value{Type: m.Target.Value.Type, Bits: new(big.Int)}
	if v.Type.Kind == ir.PointerType {
		v.Object = "null"
	}
	isLeft := func(left *verdict.Value) bool { return left.Bits != nil && left.Bits.Cmp(v.Bits) == 0 }
	for v.Type.Bits != 1 && (isLeft(m.Source.Value) || isLeft(m.Target.Value)) {
		v.Bits.Add(v.Bits, big.NewInt(1))
	}
	return v
}
