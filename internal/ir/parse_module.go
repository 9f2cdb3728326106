package ir

func (p *parser) topLevel() {
	for p.next(); p.kind != tEOF; {
		if p.alive && p.skipAliveReport() {
			continue
		}
		start := p.start
		if p.entity(); p.latest != nil {
			p.module.spans = append(p.module.spans, span{p.latest, start, p.prevEnd})
		}
	}
	p.resolve()
}

func (p *parser) entity() {
	switch p.latest = nil; p.kind {
	case tWord:
		p.keywordEntity()
	case tLocal:
		p.typeDefinition()
	case tGlobal:
		p.global()
	case tMeta:
		p.metadataDefinition()
	case tComdat:
		name := p.take(tComdat, "")
		p.expect('=')
		p.expectWord("comdat")
		p.comdats[name] = p.take(tWord, "a selection kind")
	case '^':
		p.summary()
	default:
		p.expected("a definition or declaration")
	}
}

func isEntityKeyword(word string) bool {
	switch word {
	case "define", "declare", "attributes", "target", "source_filename", "module", "uselistorder", "uselistorder_bb":
		return true
	}
	return false
}

func (p *parser) keywordEntity() {
	if pos := p.pos; p.alive && p.acceptWord(omission) {
		p.failAt(pos, "this report leaves out %s; verify the original files", p.take(tString, "a string"))
	}
	if !isEntityKeyword(p.text) {
		p.expected("a definition or declaration")
	}
	switch pos, keyword := p.pos, p.take(tWord, ""); keyword {
	case "define":
		p.definition()
	case "declare":
		p.declaration()
	case "attributes":
		p.attributeGroup()
	case "target":
		p.target(pos)
	case "source_filename":
		p.expect('=')
		p.take(tString, "a string")
	case "module":
		p.expectWord("asm")
		p.asm = append(p.asm, quote(p.take(tString, "a string")))
	case "uselistorder":
		p.useListOrder()
	case "uselistorder_bb":
		p.take(tGlobal, "a function")
		p.expect(',')
		p.take(tLocal, "a block")
		p.useListIndices()
	}
}

func (p *parser) target(pos Pos) {
	property := p.oneOf("triple datalayout", "'triple' or 'datalayout'")
	p.expect('=')
	text := p.take(tString, "a string")
	if p.again == keepFirst {
		return
	}
	if property == "triple" {
		p.module.SetTarget(text, p.module.Layout)
		return
	}
	layout, err := ParseLayout(text)
	if err != nil {
		p.failAt(pos, "%v", err)
	}
	p.module.SetTarget(p.module.Triple, layout)
}

func (p *parser) useListOrder() {
	if p.acceptWord("label") {
		p.take(tLocal, "a block")
	} else {
		p.typedValue()
	}
	p.useListIndices()
}

func (p *parser) useListIndices() {
	p.expect(',')
	p.expect('{')
	for first := true; p.more(first, '}'); first = false {
		p.take(tInt, "an index")
	}
}

// summary passes an entry of a ThinLTO summary, such as "^0 = module: (…)".
func (p *parser) summary() {
	p.next()
	p.take(tInt, "a number")
	p.expect('=')
	if p.take(tLabel, "a kind of summary"); !p.accept(tInt) {
		p.parenthesized()
	}
}

// resolve checks what the top level used before its definition.
func (p *parser) resolve() {
	p.resolved = true
	var first string
	for name, pos := range p.undefined {
		if at := p.undefined[first]; first == "" || pos.Line < at.Line || pos.Line == at.Line && pos.Col < at.Col {
			first = name
		}
	}
	if first != "" {
		p.failAt(p.undefined[first], "use of undefined type '%%%s'", first)
	}
	clear(p.extents)
	for _, use := range p.earlyTypes {
		if p.measure(use.t, use.pos); use.walkedBy != nil {
			p.needSized(use.walkedBy, use.t)
		}
	}
	for _, s := range p.forward {
		if !s.defined {
			p.failAt(s.pos, "use of undefined value '@%s'", s.Name)
		}
	}
	for _, h := range p.headers {
		h.function.Attrs = p.withGroups(h.function.Attrs, h.groups, h.function.Pos)
	}
	for _, f := range p.module.Functions {
		if !f.Skipped {
			p.checkHeader(f)
		}
	}
}

// defineSymbol returns the symbol for a definition, which earlier uses already point to.
func (p *parser) defineSymbol(name string, pos Pos, addrSpace int) *symbol {
	s := p.module.symbols[name]
	switch t := PointerOf(addrSpace); {
	case s == nil:
		s = p.symbols.one()
		s.Name, s.Type = name, t
		p.module.symbols[name] = s
	case s.defined && p.again == refuse:
		p.failAt(pos, "redefinition of '@%s'", name)
	case s.defined && p.again == keepFirst:
		s, p.replaced = p.symbols.one(), true
	case !identical(s.Type, t):
		p.failAt(s.pos, "'@%s' has type '%s', not '%s'", name, t, s.Type)
	case s.defined:
		*s, p.replaced = symbol{Value: Value{Name: name, Type: t}}, true
	}
	s.pos, s.defined, p.latest = pos, true, s
	return s
}

// linkage reads a linkage, and appends to linking what else concerns only the linker.
func (p *parser) linkage(linking *[]string) (linkage string, external bool) {
	for ; p.kind == tWord; p.next() {
		switch p.text {
		case "external":
			external = true
		case "extern_weak":
			linkage, external = p.text, true
		case "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "common", "appending":
			linkage = p.text
		case "dso_local", "hidden", "protected", "dllimport", "dllexport":
			*linking = append(*linking, p.text)
		case "dso_preemptable", "default":
		default:
			return linkage, external
		}
	}
	return linkage, external
}

func (p *parser) global() {
	g := &Global{Pos: p.pos, Name: p.take(tGlobal, "")}
	p.expect('=')
	var external bool
	g.Linkage, external = p.linkage(&g.Linking)
	for p.is("thread_local") || p.is("unnamed_addr") || p.is("local_unnamed_addr") {
		a := Attr{Name: p.take(tWord, "")}
		if p.kind == '(' {
			a.Text = p.parenthesized()
		}
		g.Attrs = append(g.Attrs, a)
	}
	if p.is("alias") || p.is("ifunc") {
		p.alias(g)
		return
	}
	g.AddrSpace = p.addrSpace(0)
	if p.acceptWord("externally_initialized") {
		g.Attrs = append(g.Attrs, Attr{Name: "externally_initialized"})
	}
	g.Constant = p.oneOf("global constant", "'global' or 'constant'") == "constant"
	if pos := p.pos; !p.aliveBytes(g) {
		if g.Type = p.valueType(); !g.Type.isMember() {
			p.failAt(pos, "a global variable cannot have type '%s'", g.Type)
		}
		if !external {
			g.Init = p.constant(g.Type)
		}
	}
	s := p.defineSymbol(g.Name, g.Pos, g.AddrSpace)
	s.Kind, s.Global = GlobalRef, g
	p.module.Globals = append(p.module.Globals, g)
	p.globalProperties(g)
}

func (p *parser) globalProperties(g *Global) {
	for p.accept(',') {
		switch {
		case p.kind == tMeta:
			_, metadata := p.globalAttachments(false)
			g.Metadata = append(g.Metadata, metadata...)
		case p.acceptWord("align"):
			g.Align = p.alignment()
		case p.acceptWord("section"):
			start := p.start
			p.take(tString, "a string")
			g.Section = p.since(start)
		case p.placement(&g.Linking):
		default:
			const sanitizers = "no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit sanitize_memtag"
			g.Linking = append(g.Linking, p.oneOf(sanitizers, "a property of a global variable"))
		}
	}
	for p.kind == tString || p.kind == tHash {
		if p.kind == tHash && isNumber(p.text) {
			g.groups = append(g.groups, trimZeros(p.take(tHash, "")))
		} else {
			g.Linking = append(g.Linking, described+"attribute "+p.stringAttr().String())
		}
	}
}

// placement appends a section, partition, code model or comdat to linking, and reports whether there was one.
func (p *parser) placement(linking *[]string) bool {
	start := p.start
	switch {
	case p.acceptWord("section"), p.acceptWord("partition"), p.acceptWord("code_model"):
		p.take(tString, "a string")
	case p.acceptWord("comdat"):
		if p.kind == '(' {
			p.parenthesized()
		}
	default:
		return false
	}
	*linking = append(*linking, p.since(start))
	return true
}

func (p *parser) alias(g *Global) {
	keyword, t := p.take(tWord, ""), p.typ()
	p.expect(',')
	pos := p.pos
	var aliasee *Value
	if p.kind == tWord && opcodes(p.text).constant {
		aliasee = p.constantExpr()
	} else {
		aliasee = p.typedConstant()
	}
	if aliasee.Type.Kind != PointerType {
		p.failAt(pos, "an %s needs a pointer", keyword)
	}
	s := p.defineSymbol(g.Name, g.Pos, aliasee.Type.AddrSpace)
	target := aliasee.String()
	if aliasee.Kind == Expr {
		target = aliasee.Ref()
	}
	s.Kind, s.Name, s.text = Exotic, keyword, "@"+quoteName(g.Name)
	s.alias = words(s.text, "=", g.Linkage, keyword, t.String()+",", target)
	p.globalProperties(g)
}
