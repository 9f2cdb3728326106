// Package ir reads LLVM IR text into typed functions with source positions.
// It knows the whole grammar and no semantics.
package ir

import (
	"iter"
	"math/big"
	"slices"
	"sync"
)

// Pos is a place in a source file. Line and Col count from 1.
type Pos struct{ Line, Col int }

// A Module is one parsed file, or one side of a file in Alive2's "=>" notation.
type Module struct {
	File      string
	Triple    string
	Layout    *Layout     // never nil; the triple's, or LLVM's defaults, where the file has none
	Functions []*Function // definitions and declarations, in file order
	Globals   []*Global
	// FromAlive2 is set for a text that Alive2 printed, which leaves out most flags of a call.
	FromAlive2 bool
	// Interposes is set if a module flag lets the loader replace functions of external linkage.
	Interposes bool

	functions map[string]*Function
	// What the printers need beside the above, by name without the sigil.
	types   map[string]*Type
	symbols map[string]*symbol
	nodes   map[string]*node
	graph   *nodeGraph

	text     string // as it was read
	spans    []span // of the symbols' definitions, in file order
	indexed  sync.Once
	uses     map[*symbol][]*symbol // filled by index
	mentions map[*symbol]int
	reread   sync.Once
	whole    []*Function // filled by AllFunctions
}

// A symbol is what a name after "@" stands for.
type symbol struct {
	Value
	pos      Pos // of the definition, or until then of the first use
	defined  bool
	followed bool   // its initializer was searched for functions
	alias    string // the definition of an alias or ifunc, printed
	body     *body  // of a function, until it is queued for reading
}

// A node is a numbered or inline metadata node.
type node struct {
	text     string
	constant bool // a tuple of constants only: args
	args     []*Value
}

// Function returns the function of that name, without "@", or nil.
func (m *Module) Function(name string) *Function { return m.functions[name] }

// Global returns the global variable of that name, without "@", or nil.
func (m *Module) Global(name string) *Global {
	if s := m.symbols[name]; s != nil {
		return s.Global
	}
	return nil
}

// Alias returns the definition of the alias or ifunc with that name, or "".
func (m *Module) Alias(name string) string {
	if s := m.symbols[name]; s != nil {
		return s.alias
	}
	return ""
}

// NamedType returns the type with that name, or nil.
func (m *Module) NamedType(name string) *Type { return m.types[name] }

// Has reports whether the name, without "@", stands for anything.
func (m *Module) Has(name string) bool { return m.symbols[name] != nil }

// A Global is a global variable.
type Global struct {
	Name      string
	Pos       Pos
	Type      *Type  // of the contents
	Init      *Value // nil when defined elsewhere
	Constant  bool
	Linkage   string // "" is external
	Align     int    // 0 when not written
	Section   string // as written, with its quotes
	AddrSpace int
	Attrs     Attrs // thread_local, externally_initialized, unnamed_addr, …
	Metadata  []Attachment
	// Interposable is set if the module lets the loader replace it.
	Interposable bool
	// Linking holds what else concerns the linker, as written: dso_local, hidden, comdat, …
	// Only PairText prints it.
	Linking []string

	groups []string // the attribute groups that it names
}

// A Function is a definition, or a declaration when it has no blocks.
type Function struct {
	Name     string
	Pos      Pos
	EndLine  int // of a definition
	Module   *Module
	Linkage  string // "" is external
	CallConv string // "" is the C convention
	Ret      *Type
	RetAttrs Attrs
	Params   []*Param
	Variadic bool
	Attrs    Attrs // with attribute groups expanded; also personality, gc, prefix, prologue
	Metadata []Attachment
	Blocks   []*Block
	// Locals counts the parameters and instructions; their Value.ID is below it.
	Locals int

	AddrSpace int
	// Unnamed is "unnamed_addr", "local_unnamed_addr" or "". Only PairText prints it.
	Unnamed string
	// Linking is that of a Global, with the section.
	Linking []string
	// Intrinsic is the name of an intrinsic whose signature the reader checks at each call,
	// without "llvm." and type suffixes: "fabs", "vector.reduce.fadd". Otherwise it is "".
	Intrinsic string
	// A definition has no blocks if its body is faulty (Err) or ParseOnly left it out (Skipped).
	Err     *Error
	Skipped bool

	implicit bool   // an intrinsic that is called without a declaration
	debug    string // the node of its !dbg
}

// IsDefinition reports whether the file gives the function a body, be it faulty or skipped.
func (f *Function) IsDefinition() bool { return len(f.Blocks) > 0 || f.Err != nil || f.Skipped }

// IsImplicit reports whether the function is an intrinsic that the file does not declare.
func (f *Function) IsImplicit() bool { return f.implicit }

// Signature returns the function's type.
func (f *Function) Signature() *Type {
	t := &Type{Kind: FuncType, Elem: f.Ret, Variadic: f.Variadic, Fields: make([]*Type, len(f.Params))}
	for i, param := range f.Params {
		t.Fields[i] = param.Type
	}
	return t
}

// Instructions yields the instructions in written order.
func (f *Function) Instructions() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, block := range f.Blocks {
			for _, in := range block.Instrs {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// Has reports whether one of the instructions satisfies test.
func (f *Function) Has(test func(*Instr) bool) bool {
	return slices.ContainsFunc(f.Blocks, func(block *Block) bool { return slices.ContainsFunc(block.Instrs, test) })
}

// A Param is a function's parameter.
type Param struct {
	Value
	Attrs Attrs
}

// A Block is a basic block. Its last instruction is a terminator.
type Block struct {
	Name   string
	Index  int // in Function.Blocks
	Instrs []*Instr
}

// ValueKind says what a Value is.
type ValueKind uint8

// The kinds of operand.
const (
	Local      ValueKind = iota // a parameter or an instruction's result: ID, and Def for an instruction
	Scalar                      // an integer or floating-point constant: Bits
	Zero                        // zeroinitializer, or null
	Undef                       // undef
	Poison                      // poison
	Aggregate                   // a vector, array, string or struct constant: Elems
	Splat                       // splat (…): Elems[0]
	Expr                        // a constant expression: Def, which lies in no block
	GlobalRef                   // Global
	FuncRef                     // Func
	MetadataOp                  // a metadata operand; Name holds the text of !"string"
	Exotic                      // inline asm, blockaddress, an alias, none, …: Name says which
)

// A Value is an operand.
type Value struct {
	Kind ValueKind
	Type *Type
	Name string // without its sigil or quotes
	ID   int
	// Bits is the unsigned pattern that a bitcast to an integer gives.
	Bits   *big.Int
	Elems  []*Value
	Def    *Instr
	Global *Global
	Func   *Function

	text string // the spelling of a MetadataOp or Exotic value, or of the inrange of an Expr
}

// SetWord makes a metadata operand the string !"word". The word must need no escape.
func (v *Value) SetWord(word string) { v.Name, v.text = word, `!"`+word+`"` }

// An Instr is an instruction, or the operation of a constant expression.
// Its embedded Value is its result, of type void where it has none.
type Instr struct {
	Value
	Pos   Pos
	Op    string // the opcode as written: "fadd", "call", "getelementptr", …
	Flags Flags
	// Args are the value operands in written order. A call's are its arguments, a phi's its
	// incoming values, a switch's its condition and then its case values.
	Args []*Value
	// Targets are a terminator's successors in written order, or a phi's incoming blocks.
	Targets  []*Block
	Pred     string // a comparison's predicate, or the operation of atomicrmw
	Indices  []int  // extractvalue, insertvalue
	Elem     *Type  // the type that alloca allocates or getelementptr walks
	Align    int    // 0 when not written
	Ordering string // an atomic ordering, or ""; both of a cmpxchg, with a space between
	Call     *CallSite
	// Metadata leaves out debug information, so that no proof can depend on it.
	Metadata []Attachment

	SyncScope string // as written, or ""
	location  *Attachment
}

// A CallSite holds what call, invoke and callbr have beside their arguments.
type CallSite struct {
	Callee   *Value // a FuncRef for a direct call; an undeclared intrinsic gets a declaration
	Type     *Type  // the function type that is called; only an intrinsic's must be the callee's
	CallConv string
	RetAttrs Attrs
	ArgAttrs []Attrs // one for each argument
	Attrs    Attrs   // with attribute groups expanded
	Bundles  []Bundle
}

// AttrsOfArg returns the attributes that the call and its callee give an argument.
func (c *CallSite) AttrsOfArg(i int) Attrs {
	attrs := c.ArgAttrs[i]
	if callee := c.Callee.Func; callee != nil && i < len(callee.Params) {
		return append(attrs[:len(attrs):len(attrs)], callee.Params[i].Attrs...)
	}
	return attrs
}

// A Bundle is an operand bundle.
type Bundle struct {
	Tag  string
	Args []*Value
}

// An Attachment is metadata of an instruction, function or variable, such as !range.
type Attachment struct {
	Name string // without "!"
	// Args are the node's operands where all are constants, as in !range, !fpmath and !nofpclass.
	Args []*Value
	// Opaque marks a node with other operands, as in !tbaa and !dbg. The printers leave it out.
	Opaque bool

	text  string // the node, or its number
	graph *nodeGraph
}
