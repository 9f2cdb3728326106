package ir

import (
	"iter"
	"slices"
	"strconv"
)

// TypeKind says what a Type is.
type TypeKind uint8

// The kinds of type.
const (
	VoidType TypeKind = iota
	IntType
	FloatType
	PointerType // typed pointers read as ptr
	VectorType
	ArrayType
	StructType
	FuncType
	OtherType // label, metadata, token, x86_amx, target(…), b32, an opaque struct: Name says which
)

// FloatKind is one of LLVM's floating-point types.
type FloatKind uint8

// LLVM's floating-point types.
const (
	Half FloatKind = iota
	BFloat
	Float
	Double
	FP128
	X86FP80
	PPCFP128
)

// A Type is an LLVM type. Types are immutable; compare them with Equal.
type Type struct {
	Kind      TypeKind
	Bits      int // of an integer, byte or floating-point type
	Float     FloatKind
	AddrSpace int
	Len       int     // of a vector or array
	Scalable  bool    // Len is multiplied by vscale
	Elem      *Type   // of a vector or array; a function's result
	Fields    []*Type // of a struct; a function's parameters
	Packed    bool
	Variadic  bool
	Name      string // of a named struct or an OtherType
}

// Scalar returns a vector's element type, and any other type as it is.
func (t *Type) Scalar() *Type {
	if t.Kind == VectorType {
		return t.Elem
	}
	return t
}

// Members yields the index and type of each field of a struct or element of an array.
func (t *Type) Members() iter.Seq2[int, *Type] {
	if t.Kind != ArrayType {
		return slices.All(t.Fields)
	}
	return func(yield func(int, *Type) bool) {
		for i := 0; i < t.Len && yield(i, t.Elem); i++ {
		}
	}
}

// FloatKinds lists the floating-point types.
var FloatKinds = []FloatKind{Half, BFloat, Float, Double, FP128, X86FP80, PPCFP128}

// String returns the type's keyword.
func (k FloatKind) String() string {
	return [...]string{"half", "bfloat", "float", "double", "fp128", "x86_fp80", "ppc_fp128"}[k]
}

// The common types are static data, so that most comparisons are of equal pointers.
var (
	floatTypes = [...]Type{
		{Kind: FloatType, Float: Half, Bits: 16},
		{Kind: FloatType, Float: BFloat, Bits: 16},
		{Kind: FloatType, Float: Float, Bits: 32},
		{Kind: FloatType, Float: Double, Bits: 64},
		{Kind: FloatType, Float: FP128, Bits: 128},
		{Kind: FloatType, Float: X86FP80, Bits: 80},
		{Kind: FloatType, Float: PPCFP128, Bits: 128},
	}
	i1           = &Type{Kind: IntType, Bits: 1}
	i8           = &Type{Kind: IntType, Bits: 8}
	i16          = &Type{Kind: IntType, Bits: 16}
	i32          = &Type{Kind: IntType, Bits: 32}
	i64          = &Type{Kind: IntType, Bits: 64}
	voidType     = &Type{Kind: VoidType}
	ptrType      = &Type{Kind: PointerType}
	labelType    = &Type{Kind: OtherType, Name: "label"}
	metadataType = &Type{Kind: OtherType, Name: "metadata"}
	tokenType    = &Type{Kind: OtherType, Name: "token"}
	amxType      = &Type{Kind: OtherType, Name: "x86_amx"}
)

// IntOf returns the integer type of that width.
func IntOf(bits int) *Type {
	switch bits {
	case 1:
		return i1
	case 8:
		return i8
	case 16:
		return i16
	case 32:
		return i32
	case 64:
		return i64
	}
	return &Type{Kind: IntType, Bits: bits}
}

// FloatOf returns the floating-point type of that kind.
func FloatOf(k FloatKind) *Type { return &floatTypes[k] }

// PointerOf returns the pointer type of that address space.
func PointerOf(addrSpace int) *Type {
	if addrSpace == 0 {
		return ptrType
	}
	return &Type{Kind: PointerType, AddrSpace: addrSpace}
}

// VectorOf returns the fixed vector type with that many lanes.
func VectorOf(lanes int, elem *Type) *Type { return &Type{Kind: VectorType, Len: lanes, Elem: elem} }

// Equal reports whether the types have the same structure. A struct's name does not count,
// so types of different modules compare as they should.
func (t *Type) Equal(u *Type) bool {
	if t == u {
		return true
	}
	if t == nil || u == nil || t.Kind != u.Kind {
		return false
	}
	switch t.Kind {
	case IntType:
		return t.Bits == u.Bits
	case FloatType:
		return t.Float == u.Float
	case PointerType:
		return t.AddrSpace == u.AddrSpace
	case OtherType:
		return t.Name == u.Name
	}
	return t.Len == u.Len && t.Scalable == u.Scalable && t.Packed == u.Packed && t.Variadic == u.Variadic &&
		t.Elem.Equal(u.Elem) && slices.EqualFunc(t.Fields, u.Fields, (*Type).Equal)
}

// String returns the type as LLVM writes it.
func (t *Type) String() string {
	switch t.Kind {
	case VoidType:
		return "void"
	case IntType:
		return "i" + strconv.Itoa(t.Bits)
	case FloatType:
		return t.Float.String()
	case PointerType:
		return "ptr" + addrSpaceSuffix(t.AddrSpace)
	case VectorType:
		if t.Scalable {
			return "<vscale x " + strconv.Itoa(t.Len) + " x " + t.Elem.String() + ">"
		}
		return "<" + strconv.Itoa(t.Len) + " x " + t.Elem.String() + ">"
	case ArrayType:
		return "[" + strconv.Itoa(t.Len) + " x " + t.Elem.String() + "]"
	case StructType:
		if t.Name != "" {
			return "%" + quoteName(t.Name)
		}
		return t.structBody()
	case FuncType:
		return t.Elem.String() + " (" + joinParams(mapSlice(t.Fields, (*Type).String), t.Variadic) + ")"
	}
	return t.Name
}

func (t *Type) structBody() string { return braces(mapSlice(t.Fields, (*Type).String), t.Packed) }
