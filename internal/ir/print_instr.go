package ir

import (
	"strconv"
	"strings"
)

const tailFlags = Tail | MustTail | NoTail

// String returns the instruction as LLVM 22 writes it, on one line and without opaque metadata.
func (in *Instr) String() string {
	if in.Kind == Expr {
		return in.Value.String()
	}
	var result, atomic string
	if in.Type.Kind != VoidType {
		result = in.Ref() + " ="
	}
	if in.Ordering != "" && (in.Op == "load" || in.Op == "store") {
		atomic = "atomic"
	}
	text := words(result, (in.Flags & tailFlags).String(), in.Op, atomic,
		(in.Flags & Weak).String(), (in.Flags &^ (tailFlags | Weak)).String(), in.operandsText())
	for _, a := range in.Metadata {
		if !a.Opaque && all(a.Name, isNameByte) {
			text += ", !" + a.Name + " !{" + typedList(a.Args) + "}"
		}
	}
	return text
}

func (in *Instr) operandsText() string {
	switch opcodes(in.Op).form {
	case floatForm, integerForm, compareForm:
		if len(in.Args) == 2 {
			return words(in.Pred, in.Args[0].String()+", "+in.Args[1].Ref())
		}
	case castForm:
		return in.Args[0].String() + " to " + in.Type.String()
	case addressForm:
		return in.Elem.String() + ", " + typedList(in.Args)
	case memoryForm:
		return in.memoryText()
	case phiForm:
		entries := make([]string, len(in.Args))
		for i, v := range in.Args {
			entries[i] = "[ " + v.Ref() + ", %" + quoteName(in.Targets[i].Name) + " ]"
		}
		return words(in.Type.String(), strings.Join(entries, ", "))
	case callForm:
		return in.callText()
	case branchForm:
		return in.branchText()
	case exceptionForm:
		return in.exceptionText()
	}
	return typedList(in.Args) + in.indicesText()
}

func (in *Instr) indicesText() string {
	return strings.Join(mapSlice(in.Indices, func(i int) string { return ", " + strconv.Itoa(i) }), "")
}

func labels(blocks ...*Block) string {
	return strings.Join(mapSlice(blocks, func(b *Block) string { return "label %" + quoteName(b.Name) }), ", ")
}

func (in *Instr) memoryText() string {
	text := words(in.Pred, typedList(in.Args), in.SyncScope, in.Ordering)
	switch in.Op {
	case "va_arg":
		text += ", " + in.Type.String()
	case "load":
		text = in.Type.String() + ", " + text
	case "alloca":
		text = strings.TrimSuffix(in.Elem.String()+", "+text, ", ")
	}
	if in.Align != 0 {
		text += ", align " + strconv.Itoa(in.Align)
	}
	if in.Op == "alloca" && in.Type.AddrSpace != 0 {
		text += "," + addrSpaceSuffix(in.Type.AddrSpace)
	}
	return text
}

func (in *Instr) callText() string {
	c := in.Call
	args := make([]string, len(in.Args))
	for i, v := range in.Args {
		args[i] = words(v.Type.String(), c.ArgAttrs[i].String(), v.Ref())
	}
	t := in.Type
	if c.Type.Variadic {
		t = c.Type
	}
	var bundles, targets string
	if len(c.Bundles) > 0 {
		spell := func(b Bundle) string { return quote(b.Tag) + "(" + typedList(b.Args) + ")" }
		bundles = "[ " + strings.Join(mapSlice(c.Bundles, spell), ", ") + " ]"
	}
	switch in.Op {
	case "invoke":
		targets = "to " + labels(in.Targets[0]) + " unwind " + labels(in.Targets[1])
	case "callbr":
		targets = "to " + labels(in.Targets[0]) + " [" + labels(in.Targets[1:]...) + "]"
	}
	return words(c.CallConv, c.RetAttrs.String(), strings.TrimSpace(addrSpaceSuffix(c.Callee.Type.AddrSpace)), t.String(),
		c.Callee.Ref()+"("+joinParams(args, c.Type.Variadic && in.Flags&MustTail != 0)+")", c.Attrs.String(), bundles, targets)
}

func (in *Instr) branchText() string {
	switch {
	case in.Op == "ret" && len(in.Args) == 0:
		return "void"
	case in.Op == "switch":
		parts := []string{in.Args[0].String() + ",", labels(in.Targets[0]), "["}
		for i := 1; i < len(in.Args); i++ {
			parts = append(parts, in.Args[i].String()+",", labels(in.Targets[i]))
		}
		return words(append(parts, "]")...)
	case in.Op == "indirectbr":
		return in.Args[0].String() + ", [" + labels(in.Targets...) + "]"
	case in.Op == "br" && len(in.Args) > 0:
		return in.Args[0].String() + ", " + labels(in.Targets...)
	}
	return typedList(in.Args) + labels(in.Targets...)
}

func (in *Instr) exceptionText() string {
	handlers, unwind := in.Targets, "unwind to caller"
	if n := len(handlers) - 1; in.Pred == "" && n >= 0 {
		handlers, unwind = handlers[:n], "unwind "+labels(handlers[n])
	}
	switch in.Op {
	case "landingpad":
		parts, args := []string{in.Type.String()}, in.Args
		for clause := range strings.FieldsSeq(in.Pred) {
			if parts = append(parts, clause); clause != "cleanup" {
				parts, args = append(parts, args[0].String()), args[1:]
			}
		}
		return words(parts...)
	case "resume":
		return in.Args[0].String()
	case "catchret":
		return "from " + in.Args[0].Ref() + " to " + labels(in.Targets...)
	case "cleanupret":
		return "from " + in.Args[0].Ref() + " " + unwind
	case "catchswitch":
		return "within " + in.Args[0].Ref() + " [" + labels(handlers...) + "] " + unwind
	}
	return "within " + in.Args[0].Ref() + " [" + typedList(in.Args[1:]) + "]"
}
