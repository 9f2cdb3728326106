package ir

import "math/big"

// Flags are the keywords that qualify an instruction.
type Flags uint32

// The flags. "fast" reads as all seven fast-math flags.
const (
	NNaN Flags = 1 << iota
	NInf
	NSZ
	Reassoc
	ARcp
	Contract
	AFn
	NUW
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	InBounds
	NUSW
	InRange
	Volatile
	Weak
	InAlloca
	SwiftError
	Tail
	MustTail
	NoTail

	ValueFlags   = NNaN | NInf | NSZ
	RewriteFlags = Reassoc | ARcp | Contract | AFn
	FastMath     = ValueFlags | RewriteFlags
)

// An Attr is one attribute of a function, parameter, result or call.
type Attr struct {
	Name   string // without quotes
	Quoted bool   // a string attribute, such as "denormal-fp-math"
	// Text is a string attribute's value, or else what stands in the parentheses, trimmed.
	Text string
	Int  uint64 // align, dereferenceable, dereferenceable_or_null; the mask of nofpclass
	Type *Type  // byval, sret, range, …
	// Lo and Hi are the bounds of range, as unsigned patterns.
	Lo, Hi *big.Int
}

// Attrs is a list of attributes in written order.
type Attrs []Attr

// Get returns the attribute of that name, or nil.
func (as Attrs) Get(name string) *Attr {
	for i := range as {
		if as[i].Name == name {
			return &as[i]
		}
	}
	return nil
}

// Has reports whether the attribute is present.
func (as Attrs) Has(name string) bool { return as.Get(name) != nil }
