package ir

import (
	"math/big"
	"strings"
)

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

// AllClasses is the nofpclass mask that excludes every value.
const AllClasses uint64 = 1023

// Excluded returns the mask of the nofpclass attribute, or 0 if there is none.
func (as Attrs) Excluded() uint64 {
	if a := as.Get("nofpclass"); a != nil {
		return a.Int
	}
	return 0
}

// flagNames is in the order of the Flags bits.
var flagNames = [...]string{
	"nnan", "ninf", "nsz", "reassoc", "arcp", "contract", "afn", "nuw", "nsw", "exact", "disjoint", "nneg",
	"samesign", "inbounds", "nusw", "inrange", "volatile", "weak", "inalloca", "swifterror", "tail", "musttail", "notail",
}

// String returns the flags' keywords, separated by spaces; all seven fast-math flags are "fast".
func (f Flags) String() string {
	var words []string
	if f&FastMath == FastMath {
		words, f = append(words, "fast"), f&^FastMath
	}
	for i, name := range flagNames {
		if f&(1<<i) != 0 {
			words = append(words, name)
		}
	}
	return strings.Join(words, " ")
}

// fpClasses has each group before its members, so that the shortest spelling is found first.
var fpClasses = [...]struct {
	name string
	mask uint64
}{
	{"all", 1023}, {"nan", 3}, {"snan", 1}, {"qnan", 2}, {"inf", 516}, {"ninf", 4}, {"pinf", 512},
	{"zero", 96}, {"nzero", 32}, {"pzero", 64}, {"sub", 144}, {"nsub", 16}, {"psub", 128},
	{"norm", 264}, {"nnorm", 8}, {"pnorm", 256},
}

// ClassNames spells a nofpclass mask as LLVM does, such as "nan ninf". It is empty for mask 0.
func ClassNames(mask uint64) string {
	var words []string
	for _, class := range fpClasses {
		if mask&class.mask == class.mask {
			words, mask = append(words, class.name), mask&^class.mask
		}
	}
	return strings.Join(words, " ")
}
