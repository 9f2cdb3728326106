package generate

import (
	"fmt"
	"math"
	"strings"
	"sync"
)

// An Element is the float type that a program works on.
type Element struct {
	Name       string
	suffix     string
	bits, size int
}

// The elements.
var (
	Single   = Element{"float", "f32", 32, 4}
	Double   = Element{"double", "f64", 64, 8}
	X87      = Element{"x86_fp80", "f80", 80, 16}
	Elements = []Element{Single, Double, X87}
)

// constant spells zero, or a normal number that a float can hold.
func (e Element) constant(x float64) string {
	bits := math.Float64bits(x)
	switch {
	case e != X87:
		return fmt.Sprintf("0x%016X", bits)
	case x == 0:
		return "zeroinitializer"
	}
	return fmt.Sprintf("0xK%04X%016X", bits>>63<<15|(bits>>52&0x7ff+16383-1023), 1<<63|bits<<11)
}

// library holds, for an element T of the width of the integer I, what programs call. A program sees
// only the first line of each function. The body is one of the things that this line allows, and makes
// the calls show in @library.log. The call of @use that brings @library.calls to zero does not return.
const library = `@g.T = external global [6 x T], align 16
define T @pure.T(T %x) memory(none) nounwind willreturn {
  %r = fneg T %x
  ret T %r
}
define T @peek.T(ptr captures(none) %p) memory(argmem: read) nounwind willreturn {
  %r = load T, ptr %p, align 1
  ret T %r
}
define void @poke.T(ptr captures(none) %p, T %x) memory(argmem: write) nounwind willreturn {
  store T %x, ptr %p, align 1
  ret void
}
define void @keep.T(ptr %p) {
  store ptr %p, ptr @library.kept
  %log = load i32, ptr @library.log
  %next = add i32 %log, 7
  store i32 %next, ptr @library.log
  ret void
}
define void @use.T(T %x) {
  %kept = load ptr, ptr @library.kept
  %none = icmp eq ptr %kept, null
  %p = select i1 %none, ptr @g.T, ptr %kept
  %old = load i32, ptr %p, align 1
  store T %x, ptr %p, align 1
  %bits = bitcast T %x to I
  %bytes = bitcast I %bits to <HALVES x i16>
  %low = extractelement <HALVES x i16> %bytes, i32 0
  %high = extractelement <HALVES x i16> %bytes, i32 LAST
  %low32 = zext i16 %low to i32
  %high32 = zext i16 %high to i32
  %log = load i32, ptr @library.log
  %a = add i32 %log, %high32
  %b = mul i32 %a, 1000003
  %c = add i32 %b, %low32
  %d = mul i32 %c, 1000003
  %e = add i32 %d, %old
  %f = add i32 %e, 1
  store i32 %f, ptr @library.log
  %calls = load i32, ptr @library.calls
  %left = sub i32 %calls, 1
  store i32 %left, ptr @library.calls
  %last = icmp eq i32 %left, 0
  br i1 %last, label %stop, label %go
stop:
  call void @exit(i32 0)
  unreachable
go:
  ret void
}
`

func (e Element) library() string {
	return strings.NewReplacer("HALVES", fmt.Sprint(e.bits/16), "LAST", fmt.Sprint(e.bits/16-1), "T", e.Name, "I", fmt.Sprint("i", e.bits)).Replace(library)
}

// Library returns a module that defines the functions which programs call.
func Library() string {
	text := "@library.log = global i32 0\n@library.kept = global ptr null\n@library.calls = external global i32\ndeclare void @exit(i32)\n"
	for _, e := range Elements {
		text += e.library()
	}
	return text
}

// declarations holds the library's lines as programs see them, each after its name.
var declarations = sync.OnceValue(func() (all [][2]string) {
	for _, e := range Elements {
		for line := range strings.Lines(e.library()) {
			if at := strings.IndexByte(line, '@'); at >= 0 && line[0] != ' ' {
				name := line[at : at+strings.IndexAny(line[at:], "( ")]
				all = append(all, [2]string{name, strings.NewReplacer("define ", "declare ", " {", "").Replace(line)})
			}
		}
	}
	return all
})

// Prelude returns the declarations that some programs need.
func Prelude(programs string) (text string) {
	for _, d := range declarations() {
		if strings.Contains(programs, d[0]) {
			text += d[1]
		}
	}
	return text
}
