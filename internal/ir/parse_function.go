package ir

// A header is a function's heading, until the attribute groups that it names are known.
type header struct {
	function *Function
	groups   []string
}

// A body is a function's text from "{" on, not yet read.
type body struct {
	function *Function
	at       lexer
	symbol   *symbol
}

// declaration allows a repeat in Alive2's notation, which has one for each function that calls it.
func (p *parser) declaration() {
	_, metadata := p.globalAttachments(true)
	headers, f := len(p.headers), p.header()
	f.Metadata = metadata
	old := p.module.functions[f.Name]
	if !p.alive || p.again != refuse || old == nil || old.Skipped || len(p.headers) > headers || old.heading(false) != f.heading(false) {
		p.addFunction(f, nil)
	}
}

func (p *parser) definition() {
	if p.alive {
		p.aliveDefinition()
		return
	}
	p.addFunction(p.headerAndBody())
}

func (p *parser) headerAndBody() (*Function, *body) {
	f := p.header()
	f.debug, f.Metadata = p.globalAttachments(true)
	if p.kind != '{' {
		p.expected("'{'")
	}
	b := p.pending.one()
	b.function, b.at, f.Skipped = f, p.lexer, true
	b.at.src = p.src[:p.skipBody()]
	f.EndLine = p.prevLine
	return f, b
}

func (p *parser) addFunction(f *Function, b *body) *symbol {
	s := p.defineSymbol(f.Name, f.Pos, f.AddrSpace)
	s.Kind, s.Func, s.body = FuncRef, f, b
	if b != nil {
		b.symbol = s
		p.bodies = append(p.bodies, b)
	} else {
		f.Intrinsic = intrinsicName(f.Name)
	}
	p.module.Functions = append(p.module.Functions, f)
	p.module.functions[f.Name] = f
	return s
}

func (p *parser) header() *Function {
	f := p.functions.one()
	f.Module = p.module
	f.Linkage, _ = p.linkage(&f.Linking)
	f.CallConv = p.callingConvention()
	f.RetAttrs = p.valueAttrs()
	pos := p.pos
	if f.Ret = p.typ(); !f.Ret.isResult() {
		p.failAt(pos, "a function cannot return '%s'", f.Ret)
	}
	f.Pos = p.pos
	f.Name = p.take(tGlobal, "a function name")
	p.parameters(f)
	if p.is("unnamed_addr") || p.is("local_unnamed_addr") {
		f.Unnamed = p.text
		p.next()
	}
	f.AddrSpace = p.addrSpace(p.module.Layout.programSpace)
	var groups []string
	if f.Attrs, groups = p.functionAttrs(f, nil); groups != nil {
		p.headers = append(p.headers, header{f, groups})
	}
	if p.alive {
		f.RetAttrs, f.Attrs = splitAliveAttrs(f.RetAttrs, f.Attrs)
	}
	return f
}

func (p *parser) parameters(f *Function) {
	p.expect('(')
	mark, number := p.paramLists.begin(), 0
	for id := 0; p.more(id == 0, ')'); id++ {
		if f.Variadic = p.accept(tDots); f.Variadic {
			p.expect(')')
			break
		}
		param := p.params.one()
		param.Type, param.ID = p.valueType(), id
		param.Attrs = p.valueAttrs()
		pos := p.pos
		if p.kind == tLocal {
			param.Name = p.take(tLocal, "")
		}
		param.Name = p.numbered(param.Name, &number, pos)
		p.paramLists.push(param)
	}
	f.Params = p.paramLists.end(mark)
	f.Locals = len(f.Params)
}

// readBodies is the second pass.
func (p *parser) readBodies(want func(string) bool) (errs []*Error) {
	for _, b := range p.bodies {
		if want(b.function.Name) {
			p.enqueue(b.symbol)
		}
	}
	for i := 0; i < len(p.queue); i++ {
		b := p.queue[i]
		f := b.function
		p.lexer, p.depth, f.Skipped = b.at, 0, false
		if f.Err = try(func() { p.functionBody(f) }); f.Err != nil {
			f.Blocks, f.Locals = nil, len(f.Params)
			errs = append(errs, f.Err)
		}
	}
	return errs
}

// enqueue asks for the body of a function, or for those of the functions that a variable points to.
func (p *parser) enqueue(s *symbol) {
	for work := []*Value{&s.Value}; len(work) > 0; work = work[1:] {
		v := work[0]
		if v.Kind == Expr {
			work = append(work, v.Def.Args...)
		} else if v.Kind != GlobalRef && v.Kind != FuncRef {
			work = append(work, v.Elems...)
		} else if s := p.module.symbols[v.Name]; s.body != nil {
			p.queue, s.body = append(p.queue, s.body), nil
		} else if g := s.Global; g != nil && g.Init != nil && !s.followed {
			s.followed, work = true, append(work, g.Init)
		}
	}
}
