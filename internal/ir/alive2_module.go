package ir

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Alive2 prints a pair as "define … => define …", amid its verdicts, in a dialect of LLVM IR:
// intrinsics are instructions, and the attributes of a result follow the parameters.

// hasArrow reports whether "=>" begins a line, or follows a closing brace outside a comment.
func hasArrow(text string) bool {
	for {
		before, after, found := strings.Cut(text, "=>")
		if !found {
			return false
		}
		line := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
		if (line == "" || strings.HasSuffix(line, "}")) && !strings.Contains(line, ";") {
			return true
		}
		_, text, _ = strings.Cut(after, "\n")
	}
}

// skipAliveReport passes a line of dashes, or a verdict and all that follows it up to the next
// function, and reports whether it did.
func (p *parser) skipAliveReport() bool {
	rest := p.src[p.start:]
	rule := strings.HasPrefix(rest, "---")
	if !rule && !slices.ContainsFunc([]string{"Transformation ", "ERROR: ", "Summary:"}, func(s string) bool { return strings.HasPrefix(rest, s) }) {
		return false
	}
	end := p.endOfLine(p.start)
	for !rule && end < len(p.src) {
		next := p.endOfLine(end + 1)
		word, _, _ := strings.Cut(strings.TrimSpace(p.src[end:next]), " ")
		if isEntityKeyword(word) || strings.HasPrefix(word, "---") || strings.HasPrefix(word, "=>") || strings.HasPrefix(word, "!") {
			break
		}
		end = next
	}
	p.passLines(p.start, end)
	p.off = end
	p.next()
	return true
}

// aliveDefinition reads a definition, or a pair of which it keeps one side. Both sides take the
// source's name, and a number too if an earlier pair has that name.
func (p *parser) aliveDefinition() {
	f, b := p.headerAndBody()
	if !p.accept(tArrow) {
		p.addFunction(f, b)
		return
	}
	// What stands between the arrow and the target is as the target sees it.
	if p.again = keepFirst; p.targetSide {
		p.again = keepLast
	}
	for p.kind == tGlobal || p.is("declare") || p.is("target") {
		p.entity()
	}
	p.again = refuse
	p.expectWord("define")
	name := f.Name
	if target, targetBody := p.headerAndBody(); p.targetSide {
		f, b = target, targetBody
	}
	if p.pairNames[name]++; p.pairNames[name] > 1 {
		for l := b.at; l.kind != tEOF; l.next() {
			if l.kind == tGlobal && l.text == name {
				p.failAt(l.pos, "'@%s' may be this function or an earlier one of that name", name)
			}
		}
		name += "." + strconv.Itoa(p.pairNames[name])
	}
	f.Name = name
	p.addFunction(f, b)
}

// splitAliveAttrs moves the attributes of a result out of a function's list.
func splitAliveAttrs(result, all Attrs) (_, function Attrs) {
	for _, a := range all {
		if use := attrUses(a.Name); use&onResult != 0 && use&onFunction == 0 {
			result = append(result, a)
		} else {
			function = append(function, a)
		}
	}
	return result, function
}

// aliveDenormalAttr reads "denormal-fp-math=preserve-sign,ieee".
func (p *parser) aliveDenormalAttr() Attr {
	a := Attr{Name: p.take(tWord, ""), Quoted: true}
	p.expect('=')
	if a.Text = p.take(tWord, "a denormal mode"); p.accept(',') {
		a.Text += "," + p.take(tWord, "a denormal mode")
	}
	return a
}

// parseAlive reads a text with arrows. Alive2 prints a rule above each pair, with all that the pair
// needs below it, so parts between rules are modules of their own.
func parseAlive(name, text string, whole section, want func(string) bool) (*File, error) {
	last, groups := newParser(name, text), DefinedGroups(text)
	var readAs func(s section, hasOwnArguments bool) (*File, error)
	read := func(s section) (*File, error) { return readAs(s, false) }
	readAs = func(s section, hasOwnArguments bool) (*File, error) {
		var sides [2]*File
		for i := range sides {
			p := newParser(name, text)
			p.alive, p.targetSide, p.lines, p.items, last = true, i == 1, last.lines, last.items, p
			p.hasOwnArguments, p.allGroups = hasOwnArguments, groups
			p.module.FromAlive2 = strings.HasPrefix(text[s.start:s.end], "---") || strings.Contains(text[s.start:s.end], "{\n#")
			var err error
			if sides[i], err = p.file(s, want); err != nil || len(p.pairNames) == 0 {
				return sides[i], err
			}
			if p.hasOwnArguments != hasOwnArguments {
				return readAs(s, true)
			}
		}
		sides[0].Target, sides[0].Errors = sides[1].Module, append(sides[0].Errors, sides[1].Errors...)
		sides[0].sortErrors()
		return sides[0], nil
	}
	parts := splitAtRules(text)
	if len(parts) == 1 {
		return read(whole)
	}
	all := &File{Module: newParser(name, "").module, Target: newParser(name, "").module}
	for _, part := range parts {
		file, err := read(part)
		if fault, ok := errors.AsType[*Error](err); ok {
			all.Errors = append(all.Errors, fault)
		} else if isShared(file, text, part) {
			return read(whole)
		} else if file.Target != nil {
			all.adopt(file)
		}
	}
	return all, nil
}

// isShared reports whether a part speaks of the others: it has definitions and no pair, or it stands
// above every rule and has the text's only target lines.
func isShared(file *File, text string, part section) bool {
	own, namesTarget := text[part.start:part.end], len(file.Module.targetLines()) > 0
	if file.Target == nil {
		return namesTarget || len(file.Module.symbols) > 0 || len(DefinedGroups(own)) > 0
	}
	first, _, _ := strings.Cut(own, "\n")
	return namesTarget && !isRule(first) && !strings.Contains(text[part.end:], "target triple") && !strings.Contains(text[part.end:], "target datalayout")
}

func isRule(line string) bool { return strings.TrimSpace(strings.TrimPrefix(line, ";")) == Rule[2:] }

// DefinedGroups returns the numbers of the attribute groups that any text, such as a review, defines.
func DefinedGroups(text string) map[string]bool {
	groups := map[string]bool{}
	for rest := range strings.SplitSeq(text, "attributes #") {
		after := strings.TrimLeft(rest, "0123456789")
		if after != rest && strings.HasPrefix(strings.TrimLeft(after, " \t"), "=") {
			groups[trimZeros(rest[:len(rest)-len(after)])] = true
		}
	}
	return groups
}

// Rule parts the pairs of a text that holds several. Alive2 prints it without the semicolon.
const Rule = "; ----------------------------------------"

func splitAtRules(text string) []section {
	parts, at, number := []section{{line: 1}}, 0, 1
	for line := range strings.Lines(text) {
		if isRule(line) && at > 0 {
			parts[len(parts)-1].end = at
			parts = append(parts, section{start: at, line: number})
		}
		at, number = at+len(line), number+1
	}
	parts[len(parts)-1].end = len(text)
	return parts
}

// adopt lists the pairs of a part. One whose name is taken gets a number.
func (f *File) adopt(part *File) {
	f.Errors = append(f.Errors, part.Errors...)
	for _, source := range part.Module.Functions {
		target := part.Target.Function(source.Name)
		if !source.IsDefinition() || target == nil {
			continue
		}
		if target.Pos == source.Pos {
			if rest, ok := strings.CutPrefix(source.Name, "src"); ok && part.Module.Has("tgt"+rest) {
				f.Errors = append(f.Errors, &Error{File: part.Module.File, Pos: source.Pos, Msg: "'@" + source.Name + "' stands among pairs with rules and arrows, and has no '=>'"})
			}
			continue
		}
		stem := source.Name
		for n := 2; f.Module.functions[source.Name] != nil || n > 2 && (part.Module.Has(source.Name) || part.Target.Has(source.Name)); n++ {
			source.Name = stem + "." + strconv.Itoa(n)
		}
		for _, m := range []*Module{part.Module, part.Target} { // its callers follow
			s := m.symbols[stem]
			s.Name, s.Func.Name, m.symbols[source.Name], m.functions[source.Name] = source.Name, source.Name, s, s.Func
		}
		f.Module.Functions, f.Module.functions[source.Name] = append(f.Module.Functions, source), source
		f.Target.Functions, f.Target.functions[target.Name] = append(f.Target.Functions, target), target
	}
}

// aliveBytes reads the "4 bytes" that stand for the type of a global variable, if they are there.
func (p *parser) aliveBytes(g *Global) bool {
	switch {
	case p.alive && p.kind == tInt:
		g.Type = p.bytes()
	case p.alive && p.src[p.start:p.off] == "?":
		p.next()
		g.Type = &Type{Kind: ArrayType, Elem: i8}
	default:
		return false
	}
	p.expectWord("bytes")
	return true
}

// bytes reads a size, as a type.
func (p *parser) bytes() *Type {
	return &Type{Kind: ArrayType, Elem: i8, Len: int(p.unsigned("a number of bytes", MaxTypeBytes))}
}

// aliveInitializer takes a store in the block "init" for the initializer of a constant.
func (p *parser) aliveInitializer(in *Instr) bool {
	if !p.module.FromAlive2 || in.Op != "store" || p.current.Index > 0 || strings.TrimPrefix(p.current.Name, "#") != "init" {
		return false
	}
	value, g := in.Args[0], in.Args[1].Global
	if g == nil || !g.Constant || value.Kind == Local {
		return false
	}
	g.Type, g.Init = value.Type, value
	return true
}

// fromAlive respells an attribute that Alive2 has its own word for.
func fromAlive(a Attr) Attr {
	switch {
	case a.Quoted:
	case a.Name == "noread":
		a.Name = "writeonly"
	case a.Name == "nowrite":
		a.Name = "readonly"
	case a.Name == "nothrow":
		a.Name = "nounwind"
	case a.Name == "alloc-family":
		a.Quoted = true
	case a.Name == "allockind" && !strings.Contains(a.Text, `"`):
		a.Text = `"` + strings.ReplaceAll(a.Text, " ", "") + `"`
	case a.Name == "memory" && (strings.Contains(a.Text, "other:") || strings.Contains(a.Text, "globals:") || strings.Contains(a.Text, "errno:")):
		a.Text = memoryFromAlive(a.Text)
	}
	return a
}

// memoryFromAlive turns a list of all that is accessed into LLVM's default and exceptions.
func memoryFromAlive(text string) string {
	access := map[string]string{}
	for part := range strings.SplitSeq(text, ",") {
		place, how, _ := strings.Cut(part, ":")
		access[strings.TrimSpace(place)] = strings.TrimSpace(how)
	}
	rest := cmp.Or(access["other"], access["globals"], "none")
	if access["globals"] != "" && access["globals"] != rest {
		rest = "readwrite"
	}
	return rest + ", argmem: " + cmp.Or(access["argmem"], "none") + ", inaccessiblemem: " + cmp.Or(access["inaccessiblemem"], "none") +
		", errnomem: " + cmp.Or(access["errno"], "none")
}

// atUntypedConstant tells a constant from the type that LLVM would write before it.
func (p *parser) atUntypedConstant() bool {
	l := p.lexer
	for l.kind == '{' {
		l.next()
	}
	return l.kind == tInt || l.kind == tFloat || l.kind == tGlobal || l.kind == tWord && isValueWord(l.text)
}
