package reproduce

import (
	"fmt"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

const printer = `@.format = private constant [7 x i8] c"%0*llx\00"
@.source = private constant [8 x i8] c"source:\00"
@.target = private constant [8 x i8] c"target:\00"
@.lane = private constant [4 x i8] c" 0x\00"
@.end = private constant [2 x i8] c"\0A\00"

declare i32 @printf(ptr, ...)
`

// A body is the text of @main while it is written.
type body struct {
	strings.Builder
	values int
}

// mainFunction calls both sides on the inputs, prints what they return or leave at the compared place in
// memory, and returns 1 if that differs.
func mainFunction(source, target *ir.Function, x *verdict.Example) string {
	m, args := memoryOf(x), make([]string, len(x.Inputs))
	for i, input := range x.Inputs {
		args[i] = m.operand(input.Value)
		if byval := source.Params[i].Attrs.Get("byval"); byval != nil {
			args[i] = strings.Replace(args[i], "ptr", "ptr "+byval.String(), 1)
		}
	}
	var b body
	preamble, usesMemory := printer, len(m.pointers()) > 0
	if usesMemory {
		preamble += "\n" + m.definitions()
	}
	var results [2][]lane
	for i, f := range []*ir.Function{source, target} {
		if usesMemory {
			b.WriteString("  call void @.fill()\n")
		}
		call := fmt.Sprintf("%s %s @%s(%s)", strings.TrimSpace("call "+f.CallConv), f.Ret, f.Name, strings.Join(args, ", "))
		if x.Address == nil {
			results[i] = b.lanes(f.Ret, b.value("%s", call))
		} else {
			b.WriteString("  " + call + "\n")
			t := x.Target.Value.Type
			results[i] = b.lanes(t, b.value("load %s, %s, align 1", t, m.operand(*x.Address)))
		}
		b.printf("ptr @." + []string{"source", "target"}[i])
		for _, l := range results[i] {
			b.print(l)
		}
		b.printf("ptr @.end")
	}
	differ := "false"
	for i, l := range results[0] {
		if x.Source.Value == nil || !x.Source.Value.Scalars()[i].Poison {
			differ = b.value("or i1 %s, %s", differ, b.value("icmp ne i%d %s, %s", l.bits, l.name, results[1][i].name))
		}
	}
	status := b.value("zext i1 %s to i32", differ)
	return preamble + "\ndefine i32 @main() {\n" + b.String() + "  ret i32 " + status + "\n}\n"
}

// constant returns a value as an operand, which prints in the syntax that every LLVM reads.
func constant(v verdict.Value) *ir.Value {
	c := &ir.Value{Kind: ir.Scalar, Type: v.Type, Bits: v.Bits}
	switch {
	case v.Poison:
		c.Kind = ir.Poison
	case v.Undef:
		c.Kind = ir.Undef
	case v.Bits == nil:
		c.Kind = ir.Aggregate
		for _, elem := range v.Elems {
			c.Elems = append(c.Elems, constant(elem))
		}
	}
	return c
}

// value appends an instruction, and returns the name of its result.
func (b *body) value(format string, args ...any) string {
	b.values++
	name := fmt.Sprintf("%%v%d", b.values)
	b.WriteString("  " + name + " = " + fmt.Sprintf(format, args...) + "\n")
	return name
}

func (b *body) printf(args string) { b.WriteString("  call i32 (ptr, ...) @printf(" + args + ")\n") }

// A lane is one scalar of a result, as an integer.
type lane struct {
	name string
	bits int
}

func (b *body) lanes(t *ir.Type, name string) (all []lane) {
	switch t.Kind {
	case ir.IntType:
		return []lane{{name, t.Bits}}
	case ir.FloatType:
		return []lane{{b.value("bitcast %s %s to i%d", t, name, t.Bits), t.Bits}}
	case ir.PointerType:
		return []lane{{b.value("ptrtoint %s %s to i64", t, name), 64}}
	case ir.VectorType:
		for i := range t.Len {
			all = append(all, b.lanes(t.Elem, b.value("extractelement %s %s, i32 %d", t, name, i))...)
		}
	default:
		for i, member := range t.Members() {
			all = append(all, b.lanes(member, b.value("extractvalue %s %s, %d", t, name, i))...)
		}
	}
	return all
}

// print writes a lane in hexadecimal, 64 bits at a time.
func (b *body) print(l lane) {
	b.printf("ptr @.lane")
	for low := (l.bits - 1) &^ 63; low >= 0; low -= 64 {
		word := l.name
		if low > 0 {
			word = b.value("lshr i%d %s, %d", l.bits, word, low)
		}
		if l.bits < 64 {
			word = b.value("zext i%d %s to i64", l.bits, word)
		} else if l.bits > 64 {
			word = b.value("trunc i%d %s to i64", l.bits, word)
		}
		b.printf(fmt.Sprintf("ptr @.format, i32 %d, i64 %s", (min(l.bits-low, 64)+3)/4, word))
	}
}
