package ir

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
	OtherType // label, metadata, token, x86_amx, target(…), an opaque struct: Name says which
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
	Bits      int // of an integer or floating-point type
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
