package ir

// A form is the syntax and the typing rule that some opcodes share.
type form uint8

const (
	noForm      form = iota
	floatForm        // fneg, fadd, …
	integerForm      // add, shl, …
	compareForm
	castForm
	listForm   // a fixed number of typed operands
	memberForm // extractvalue, insertvalue
	addressForm
	memoryForm
	phiForm
	callForm
	branchForm
	exceptionForm
)

type opcode struct {
	form       form
	operands   int   // 0 where their number varies
	flags      Flags // those allowed
	constant   bool  // is, or once was, a constant expression
	terminator bool
}

// opcodes describes an opcode; its form is noForm for any other word.
func opcodes(word string) opcode {
	pure := func(f form, operands int, flags Flags) opcode {
		return opcode{form: f, operands: operands, flags: flags, constant: true}
	}
	switch word {
	case "fneg":
		return pure(floatForm, 1, FastMath)
	case "fadd", "fsub", "fmul", "fdiv", "frem":
		return pure(floatForm, 2, FastMath)
	case "add", "sub", "mul", "shl":
		return pure(integerForm, 2, NUW|NSW)
	case "udiv", "sdiv", "lshr", "ashr":
		return pure(integerForm, 2, Exact)
	case "or":
		return pure(integerForm, 2, Disjoint)
	case "urem", "srem", "and", "xor":
		return pure(integerForm, 2, 0)
	case "icmp":
		return pure(compareForm, 2, SameSign)
	case "fcmp":
		return pure(compareForm, 2, FastMath)
	case "trunc":
		return pure(castForm, 1, NUW|NSW)
	case "zext":
		return pure(castForm, 1, NNeg)
	case "uitofp":
		return pure(castForm, 1, NNeg|FastMath)
	case "fptrunc", "fpext", "sitofp":
		return pure(castForm, 1, FastMath)
	case "sext", "fptoui", "fptosi", "inttoptr", "ptrtoint", "ptrtoaddr", "bitcast", "addrspacecast":
		return pure(castForm, 1, 0)
	case "select":
		return pure(listForm, 3, FastMath)
	case "extractelement":
		return pure(listForm, 2, 0)
	case "insertelement", "shufflevector":
		return pure(listForm, 3, 0)
	case "extractvalue":
		return pure(memberForm, 1, 0)
	case "insertvalue":
		return pure(memberForm, 2, 0)
	case "getelementptr":
		return pure(addressForm, 0, InBounds|NUSW|NUW)
	case "freeze":
		return opcode{form: listForm, operands: 1}
	case "alloca":
		return opcode{form: memoryForm, flags: InAlloca | SwiftError}
	case "load", "store", "atomicrmw":
		return opcode{form: memoryForm, flags: Volatile}
	case "cmpxchg":
		return opcode{form: memoryForm, flags: Volatile | Weak}
	case "fence", "va_arg":
		return opcode{form: memoryForm}
	case "phi":
		return opcode{form: phiForm, flags: FastMath}
	case "call":
		return opcode{form: callForm, flags: FastMath}
	case "invoke", "callbr":
		return opcode{form: callForm, terminator: true}
	case "ret", "br", "switch", "indirectbr", "unreachable":
		return opcode{form: branchForm, terminator: true}
	case "landingpad", "catchpad", "cleanuppad":
		return opcode{form: exceptionForm}
	case "resume", "catchswitch", "catchret", "cleanupret":
		return opcode{form: exceptionForm, terminator: true}
	}
	return opcode{}
}

// flagOf returns the flags that a word sets, or 0.
func flagOf(word string) Flags {
	if word == "fast" {
		return FastMath
	}
	for i, name := range &flagNames {
		if name == word {
			return 1 << i
		}
	}
	return 0
}
