package builtins

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
)

const (
	objectPrototype   = "Object.prototype"
	functionPrototype = "Function.prototype"
)

// A declaration is a parsed directive.
type declaration struct {
	verb, path string
	operand    string // the word after the path, for the verbs that take one
	options    map[string]string

	object    *Object // what it creates, if anything
	prototype *Object // of a constructor, unless another directive declares it
	property  Property
}

// A verb says what its directives look like.
type verb struct {
	operand, function bool
	options           string
	attributes        layout.Details
}

var verbs = map[string]verb{
	"method":      {true, true, "name variant frozen proto", layout.Hidden},
	"constructor": {true, true, "name variant parent proto kind noprototype", layout.Hidden},
	"getter":      {false, true, "name variant", layout.Configurable},
	"setter":      {false, true, "name variant", layout.Configurable},
	"lazy":        {false, true, "", layout.Hidden},
	"object":      {false, false, "proto kind frozen", layout.Hidden},
	"alias":       {true, false, "", layout.Hidden},
	"constant":    {true, false, "", 0},
	"symbol":      {true, false, "", 0},
}

// Declare takes a line of a comment, and the function that it stands above or nil. It ignores a line
// that declares no built-in.
func (m *Manifest) Declare(line string, fn *Function) error {
	line = strings.TrimSpace(line)
	line = strings.TrimPrefix(strings.TrimPrefix(line, "//"), "quince:")
	name, rest, _ := strings.Cut(line, " ")
	if name == "when" && fn != nil {
		if m.Conditions == nil {
			m.Conditions = map[string]string{}
		}
		m.Conditions[fn.Symbol] = rest
	}
	v, known := verbs[name]
	if !known {
		return nil
	}
	d, err := parse(name, v, rest)
	if err == nil && v.function && fn == nil {
		err = errors.New("it must stand above a function")
	}
	if err == nil {
		err = m.describe(d, fn)
	}
	if err != nil {
		return fmt.Errorf("//quince:%s: %w", line, err)
	}
	m.declarations = append(m.declarations, d)
	return nil
}

// words splits text at the spaces outside quoted strings.
func words(text string) ([]string, error) {
	var list []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		end := strings.IndexAny(text+" ", ` "`)
		if end < len(text) && text[end] == '"' {
			quoted, err := strconv.QuotedPrefix(text[end:])
			if err != nil {
				return nil, errors.New("a string is malformed")
			}
			end += len(quoted)
		}
		list, text = append(list, text[:end]), text[end:]
	}
	return list, nil
}

func unquote(word string) string {
	if text, err := strconv.Unquote(word); err == nil {
		return text
	}
	return word
}

func parse(name string, v verb, text string) (*declaration, error) {
	list, err := words(text)
	if err != nil {
		return nil, err
	}
	if len(list) == 0 || v.operand && len(list) == 1 {
		return nil, errors.New("a word is missing")
	}
	d := &declaration{verb: name, path: list[0], options: map[string]string{}}
	if list = list[1:]; v.operand {
		d.operand, list = list[0], list[1:]
	}
	allowed := strings.Fields(v.options + " attrs keep named")
	for _, word := range list {
		option, value, _ := strings.Cut(word, "=")
		if !slices.Contains(allowed, option) {
			return nil, fmt.Errorf("unknown option %q", option)
		}
		d.options[option] = unquote(value)
	}
	d.property = Property{Attributes: v.attributes, Keep: d.has("keep"), Named: d.has("named"), Target: d.path}
	return d, nil
}

func (d *declaration) has(option string) bool {
	_, present := d.options[option]
	return present
}

func (d *declaration) option(name, otherwise string) string {
	if d.has(name) {
		return d.options[name]
	}
	return otherwise
}

func (d *declaration) objectPath() string {
	if d.object != nil {
		return d.object.Path
	}
	return d.path
}

// describe works out the object and the property that d declares.
func (m *Manifest) describe(d *declaration, fn *Function) (err error) {
	p := &d.property
	switch d.verb {
	case "object":
		d.object, err = d.plainObject(d.path)
	case "symbol":
		d.object = &Object{Path: d.path, Kind: layout.KindSymbol, Name: unquote(d.operand)}
	case "alias":
		p.Target = d.operand
	case "constant":
		err = d.constant()
	case "lazy":
		p.Form, p.Target = Lazy, fn.Symbol
		if len(fn.Params) > 0 {
			err = errors.New("it must stand above a function without parameters")
		}
	default:
		err = m.function(d, fn)
	}
	if letters, given := d.options["attrs"]; given && err == nil {
		p.Attributes, err = attributes(letters)
	}
	return err
}

func attributes(letters string) (layout.Details, error) {
	var a layout.Details
	for _, letter := range strings.TrimPrefix(letters, "-") {
		bit := strings.IndexRune("wec", letter)
		if bit < 0 {
			return 0, fmt.Errorf("unknown attribute %q", letter)
		}
		a |= layout.Writable << bit
	}
	return a, nil
}

func (d *declaration) plainObject(path string) (*Object, error) {
	o := &Object{Path: path, Proto: d.option("proto", objectPrototype), Frozen: d.has("frozen")}
	if o.Proto == "null" || path == objectPrototype {
		o.Proto = ""
	}
	switch kind := d.option("kind", "object"); kind {
	case "object":
		o.Kind = layout.KindObject
	case "error":
		o.Kind = layout.KindError
	case "array":
		o.Kind = layout.KindArray
	case "string":
		o.Kind, o.Primitive = layout.KindStringObject, layout.EmptyString
	case "boolean":
		o.Kind, o.Primitive = layout.KindBoxed, layout.False
	case "number":
		o.Kind, o.Primitive = layout.KindBoxed, layout.Int(0)
	default:
		return nil, fmt.Errorf("unknown kind %q", kind)
	}
	return o, nil
}

var specials = map[string]layout.Value{
	"undefined": layout.Undefined, "null": layout.Null, "true": layout.True, "false": layout.False,
}

func (d *declaration) constant() error {
	p := &d.property
	if strings.HasPrefix(d.operand, `"`) {
		p.Form, p.Target, p.Attributes = Text, unquote(d.operand), layout.Hidden
		if strings.HasSuffix(d.path, ".@toStringTag") {
			p.Attributes = layout.Configurable
		}
		return nil
	}
	p.Form, p.Target = Constant, ""
	if bits, special := specials[d.operand]; special {
		p.Bits = bits
		return nil
	}
	number, err := strconv.ParseFloat(d.operand, 64)
	p.Bits = ssa.BoxNumber(number)
	return err
}

func (m *Manifest) function(d *declaration, fn *Function) error {
	_, name := split(d.path)
	if symbol, isSymbol := SymbolPath(name); isSymbol {
		name = "[" + symbol + "]"
	}
	o := &Object{Path: d.path, Kind: layout.KindFunction, Proto: functionPrototype, Frozen: d.has("frozen"),
		Name: strings.Trim(name, "%"), Flags: layout.FlagStrict | layout.FlagMethod}
	var err error
	switch p := &d.property; d.verb {
	case "getter":
		o.Path, o.Name = "get:"+d.path, "get "+name
		p.Form, p.Target = Accessor, o.Path
	case "setter":
		o.Path, o.Name, o.Length = "set:"+d.path, "set "+name, 1
		p.Form, p.Target, p.Setter = Accessor, "", o.Path
	case "method":
		o.Proto = d.option("proto", functionPrototype)
	case "constructor":
		o.Proto = d.option("parent", functionPrototype)
		o.Flags = layout.FlagStrict | layout.FlagConstructor | layout.FlagMakesThis
		d.prototype, err = d.plainObject(d.path + ".prototype")
	}
	if d.operand != "" && err == nil {
		var length uint64
		length, err = strconv.ParseUint(d.operand, 10, 32)
		o.Length = uint32(length)
	}
	if err != nil {
		return err
	}
	variant, err := strconv.ParseInt(d.option("variant", "0"), 10, 32)
	o.Name, o.Code = d.option("name", o.Name), m.boxedEntry(fn, int32(variant))
	d.object = o
	return err
}
