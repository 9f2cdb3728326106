// Package fault names the causes of undefined behaviour. The semantics raise them, and reports spell them.
package fault

import "fmt"

// A Kind is a cause of undefined behaviour. The comments list the names that go with it.
type Kind uint8

// The kinds.
const (
	Poison             Kind = iota // a value
	Undef                          // a value
	Null                           // a value
	NotDereferenceable             // a value
	Unreachable
	ZeroDivisor
	DivisionOverflow
	FalseAssumption
	BadVectorLength
	OtherRoundingMode // the mode that is stated
	OtherConvention   // a callee
	UndefinedCall     // a callee
	Misaligned
	OutsideObject
	Freed
	ReadOnly
	OutsideLifetime
	TooLarge
	OverlappingCopy
	Overlap        // the metadata that rules it out
	BrokenMetadata // its name
	NotInvariant
	WritesInvariant

	// The rest break the promise of an attribute.

	BrokenAttribute // its name
	IsNot           // a function, an attribute
	Trespass        // a function, what it does
	Capture         // a function, a parameter, the way
	NoreturnReturns
	OtherResult
	TailCallAccess
	NotWritable
)

// A Cause is a kind, with the names of what it concerns.
type Cause struct {
	Kind  Kind
	Names []string
}

// BreaksAttribute reports whether a function or call breaks the promise of an attribute.
func (c Cause) BreaksAttribute() bool { return c.Kind >= BrokenAttribute }

var words = [...]string{
	Poison:             "%s is poison",
	Undef:              "%s is undef",
	Null:               "%s is null",
	NotDereferenceable: "%s is not dereferenceable",
	Unreachable:        "unreachable is reached",
	ZeroDivisor:        "the divisor is zero",
	DivisionOverflow:   "the division overflows",
	FalseAssumption:    "the assumed condition is false",
	BadVectorLength:    "the vector length is out of range",
	OtherRoundingMode:  "the rounding mode is not %s",
	OtherConvention:    "the call has another convention than %s",
	UndefinedCall:      "the call to %s is undefined for these arguments",
	Misaligned:         "the pointer is not aligned",
	OutsideObject:      "the access is outside its object",
	Freed:              "the object has been freed",
	ReadOnly:           "the object is read-only",
	OutsideLifetime:    "the object is outside its lifetime",
	TooLarge:           "the object is too large",
	OverlappingCopy:    "the copy overlaps its source",
	Overlap:            "two accesses overlap, against !%s",
	BrokenMetadata:     "!%s does not hold",
	NotInvariant:       "an invariant load reads memory that may change",
	WritesInvariant:    "the memory is invariant",
	BrokenAttribute:    "attribute %s is not kept",
	IsNot:              "%s is not %s",
	Trespass:           "%s %s, against its attributes",
	Capture:            "%s captures %s by %s",
	NoreturnReturns:    "a noreturn function returns",
	OtherResult:        "the result is not the argument marked returned",
	TailCallAccess:     "a tail call accesses a local of its caller",
	NotWritable:        "an argument marked writable is read-only",
}

// String spells the cause for a report.
func (c Cause) String() string {
	names := make([]any, len(c.Names))
	for i, name := range c.Names {
		names[i] = name
	}
	return fmt.Sprintf(words[c.Kind], names...)
}
