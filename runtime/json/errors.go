package json

// V8's messages for text that is not JSON, and for a value that contains itself.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:cold
func (p *parser) fail(problem string, at int) {
	line, lineStart := 1, 0
	for i := range at {
		if c := p.view.At(i); c == '\n' || c == '\r' && (i+1 == at || p.view.At(i+1) != '\n') {
			line, lineStart = line+1, i+1
		}
	}
	core.ThrowSyntaxError("%s at position %s (line %s column %s)", text.FromASCII(problem), core.Integer(at), core.Integer(line), core.Integer(at-lineStart+1))
}

//quince:cold
func (p *parser) failAtKey(at int, first bool) {
	if first {
		p.fail("Expected property name or '}' in JSON", at)
	}
	p.fail("Expected double-quoted property name in JSON", at)
}

//quince:cold
func (p *parser) failAtToken(at int) {
	s, n := p.source, p.view.Length
	if at >= n {
		core.ThrowSyntaxError("Unexpected end of JSON input")
	}
	c := p.view.At(at)
	switch {
	case c == '"':
		p.fail("Unexpected string in JSON", at)
	case c == '-' || c-'0' <= 9:
		p.fail("Unexpected number in JSON", at)
	case text.Is(s, "undefined"), text.Is(s, "NaN"), text.Is(s, "Infinity"), text.Is(s, "[object Object]"):
		core.ThrowSyntaxError(`"%s" is not valid JSON`, s)
	}
	const context = 10
	before, after, start, end := layout.EmptyString, layout.EmptyString, 0, n
	if n > 2*context && at >= context {
		before, start = text.FromASCII("..."), at-context
	}
	if n > 2*context && at < n-context {
		after, end = text.FromASCII("..."), at+context
	}
	core.ThrowSyntaxError(`Unexpected token '%s', %s"%s"%s is not valid JSON`, text.FromUnit(c), before, text.Substring(s, start, end), after)
}

// throwCircle reports the first container on a path that repeats an earlier one.
//
//quince:cold
func throwCircle(path []level) {
	for end := range path {
		for start := range end {
			if path[start].container == path[end].container {
				core.ThrowTypeError("%s", describeCircle(path[start:end+1]))
			}
		}
	}
}

func describeCircle(path []level) Value {
	var b text.Builder
	b.Add(core.Format("Converting circular structure to JSON\n    --> starting at object with constructor '%s'", constructorName(path[0].container)))
	last := len(path) - 1
	for i := 1; i < last; i++ {
		if i <= 2 || i == last-1 {
			b.Add(core.Format("\n    |     %s -> object with constructor '%s'", describeKey(path[i-1].key), constructorName(path[i].container)))
		} else if i == 3 {
			b.AddASCII("\n    |     ...")
		}
	}
	b.Add(core.Format("\n    --- %s closes the circle", describeKey(path[last-1].key)))
	return b.String()
}

func describeKey(key Value) Value {
	switch {
	case key.IsNumber():
		return core.Format("index %s", key)
	case key == layout.EmptyString:
		return text.FromASCII("<anonymous>")
	}
	return core.Format("property '%s'", key)
}

func constructorName(object Value) Value {
	if f := core.Peek(object, layout.Key(intrinsic.Text("constructor"))); core.Is(f, layout.KindFunction) && core.FunctionOf(f).About.Name != layout.EmptyString {
		return core.FunctionOf(f).About.Name
	}
	if core.KindOf(object) == layout.KindArray {
		return text.FromASCII("Array")
	}
	return text.FromASCII("Object")
}
