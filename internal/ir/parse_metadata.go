package ir

func (p *parser) metadataDefinition() {
	pos, name := p.pos, p.take(tMeta, "")
	p.expect('=')
	start := p.start
	p.acceptWord("distinct")
	if p.kind == tMeta && isNumber(p.text) {
		p.expected("a metadata node")
	}
	n := p.node()
	if !isNumber(name) {
		return
	}
	if p.module.nodes[name] != nil {
		p.failAt(pos, "redefinition of metadata '!%s'", name)
	}
	n.text = p.since(start)
	p.module.nodes[name] = n
}

// node reads a node or a reference to one. Until the top level is read, a reference gives nil.
func (p *parser) node() *node {
	if p.kind == tMeta && isNumber(p.text) {
		n := p.module.nodes[p.text]
		if n == nil && p.resolved {
			p.fail("use of undefined metadata '!%s'", p.text)
		}
		p.next()
		return n
	}
	if p.accept(tMeta) { // debug information, such as !DILocation(…)
		p.parenthesized()
		return &node{}
	}
	if !p.accept('!') {
		p.expected("metadata")
	}
	p.descend()
	p.expect('{')
	p.spend(1)
	n, mark, key := &node{constant: true}, p.valueLists.begin(), ""
	for first := true; p.more(first, '}'); first = false {
		switch {
		case p.acceptWord("null"):
			n.constant = false
		case p.kind == tMeta || p.kind == '!':
			key, n.constant = p.metadataOperand(), false
		default:
			v := p.typedConstant()
			if p.valueLists.push(v); key == "SemanticInterposition" && v.Kind == Scalar && v.Bits.Sign() != 0 {
				p.module.Interposes = true
			}
		}
	}
	if args := p.valueLists.end(mark); n.constant {
		n.args = args
	}
	p.depth--
	return n
}

// metadataOperand reads a string, a node or a wrapped value, and returns a string's text.
func (p *parser) metadataOperand() string {
	switch {
	case p.kind == '!' && p.peek().kind == tString:
		p.next()
		return p.take(tString, "")
	case p.kind == '!' || p.kind == tMeta:
		p.node()
	default:
		p.typedValue()
	}
	return ""
}

func (p *parser) metadataArgument() *Value {
	v, start := p.newValue(MetadataOp, metadataType), p.start
	v.Name = p.metadataOperand()
	v.text = p.since(start)
	return v
}

// globalAttachments reads the metadata of a function or global variable, and returns its !dbg apart.
// A variable has one after each comma, and a function several in a row.
func (p *parser) globalAttachments(several bool) (debug string, others []Attachment) {
	for more := true; more && p.kind == tMeta; more = several {
		name, start := p.take(tMeta, ""), p.start
		if p.node(); name == "dbg" {
			debug = p.since(start)
		} else {
			others = append(others, Attachment{Name: unescape(name), Opaque: true, text: p.since(start), graph: p.nodeGraph()})
		}
	}
	return debug, others
}

func (p *parser) nodeGraph() *nodeGraph {
	if p.module.graph == nil {
		p.module.graph = &nodeGraph{numbered: p.module.nodes}
	}
	return p.module.graph
}

// attachment reads one "!name !node" of an instruction. The last of the same name wins.
func (p *parser) attachment(in *Instr) {
	if p.kind == tMeta && isNumber(p.text) {
		p.expected("the name of a kind of metadata")
	}
	pos, name := p.pos, unescape(p.take(tMeta, "metadata"))
	start := p.start
	n := p.node()
	p.spend(len(n.args))
	a := Attachment{Name: name, Args: n.args, Opaque: !n.constant, text: p.since(start), graph: p.nodeGraph()}
	p.checkAttachment(in, a, pos)
	if name == "dbg" {
		in.location = new(a)
	}
	if name == "dbg" || name == "DIAssignID" {
		return
	}
	for i := range in.Metadata {
		if in.Metadata[i].Name == name {
			in.Metadata[i] = a
			return
		}
	}
	if len(in.Metadata) == MaxAttributes {
		p.failAt(pos, "more than %d metadata attachments", MaxAttributes)
	}
	in.Metadata = append(in.Metadata, a)
}
