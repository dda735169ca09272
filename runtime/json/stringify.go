package json

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// A level is a container that is being written. They are kept on a path in the heap, so nesting costs no
// machine stack.
type level struct {
	container Value
	key       Value           // of the member that is being written: a string, or a number in an array
	shape     *layout.Shape   // if its fields are the keys
	names     *layout.Counted // those fields, or else the keys
	next      int
	count     int
	started   uintptr // 1 once a member has been written
	isObject  bool
}

type writer struct {
	output
	replacer Value           // a function, or undefined
	names    *layout.Counted // of the properties to write, or nil
	gap      Value
	path     []level
}

//quince:method JSON.stringify 3
//quince:reflects listed
func Stringify(v, replacer, space Value) Value {
	w := writer{replacer: undefined}
	if core.IsCallable(replacer) {
		w.replacer = replacer
	} else if core.IsArray(replacer) {
		w.names = propertyList(replacer)
	}
	return w.run(v, toGap(space))
}

// PlainJSON is JSON.stringify of one argument, for the console. It does not reflect.
//
//quince:primitive
func PlainJSON(v Value) Value {
	w := writer{replacer: undefined}
	return w.run(v, layout.EmptyString)
}

func (w *writer) run(v, gap Value) (result Value) {
	w.gap, w.offset = gap, memory.at-memory.start
	threw := intrinsic.Try(func() { result = w.write(v) })
	if w.release(); threw {
		core.Throw(core.TakeException())
	}
	return result
}

func propertyList(array Value) *layout.Counted {
	list, seen := core.NewEmptyArray(8), core.Create(null)
	for i := range core.LengthOf(array) {
		if v := core.GetAt(array, i); core.Unwrap(v).IsString() || core.Unwrap(v).IsNumber() {
			name := core.ToString(v)
			if key := core.ToOwnKey(name); !core.HasOwn(seen, key) {
				core.Define(seen, key, null)
				core.Push(list, name)
			}
		}
	}
	names := core.ArrayOf(list).Elements
	names.Count = core.ArrayOf(list).Length
	return names
}

func toGap(space Value) Value {
	const longest = 10
	switch primitive := core.Unwrap(space); {
	case primitive.IsNumber():
		return text.Repeat(text.FromUnit(' '), max(0, min(core.ToInteger(space), longest)))
	case primitive.IsString():
		s := core.ToString(space)
		return text.Substring(s, 0, min(text.Length(s), longest))
	}
	return layout.EmptyString
}

func (w *writer) write(v Value) Value {
	holder := undefined
	if w.replacer != undefined {
		holder = wrap(v)
	}
	if v = w.convert(v, holder, layout.EmptyString); v == undefined {
		return v
	}
	w.reserve(0)
	if v.IsObject() {
		w.path = make([]level, 0, 4)
		w.open(v)
	} else {
		w.primitive(v)
	}
	for len(w.path) > 0 {
		if child := w.members(&w.path[len(w.path)-1]); child != undefined {
			w.open(child)
		} else {
			w.close()
		}
	}
	return w.result()
}

// convert is the first half of SerializeJSONProperty. It returns a container, raw JSON, a primitive that
// JSON has, or undefined.
func (w *writer) convert(v, holder, key Value) Value {
	if v.IsObject() || v.IsBigInt() {
		if method := core.Get(v, layout.Key(intrinsic.Text("toJSON"))); core.IsCallable(method) {
			v = core.Call1(method, v, core.ToString(key))
		} else if w.replacer == undefined && (core.Is(v, layout.KindObject) || core.Is(v, layout.KindArray)) {
			return v
		}
	}
	if w.replacer != undefined {
		v = core.Call2(w.replacer, holder, core.ToString(key), v)
	}
	switch primitive := core.Unwrap(v); {
	case primitive.IsBigInt():
		core.ThrowTypeError("Do not know how to serialize a BigInt")
	case primitive.IsNumber():
		return core.Plus(v)
	case primitive.IsString():
		return core.ToString(v)
	case primitive.IsBool():
		return primitive
	case v.IsSymbol() || core.IsCallable(v):
		return undefined
	}
	return v
}

//quince:inline always
func (w *writer) primitive(v Value) {
	switch {
	case v.IsString():
		w.quote(v)
	case v.IsInt():
		memory.at += uintptr(len(numtext.AppendInt(room(), int64(v.Int()))))
	case v.IsDouble() && core.Float(v)-core.Float(v) == 0:
		memory.at += uintptr(len(numtext.AppendNumber(room(), core.Float(v))))
	case v == layout.True:
		putWord('t'|'r'<<8|'u'<<16|'e'<<24, 4)
	case v == layout.False:
		putWord('f'|'a'<<8|'l'<<16|'s'<<24|'e'<<32, 5)
	default:
		putWord('n'|'u'<<8|'l'<<16|'l'<<24, 4)
	}
}

// The path is searched for each container down to this depth. Below it each is compared with the one at
// the last power of two, which finds any circle after a few laps and keeps deep nesting linear.
const searchedDepth = 64

func (w *writer) open(v Value) {
	if IsRawJSON(v) {
		w.add(*core.Slot(v, 0))
		return
	}
	depth := len(w.path)
	w.path = append(w.path, level{container: v})
	earlier := w.path[:depth]
	if depth > searchedDepth {
		earlier = earlier[1<<uint(63-intrinsic.LeadingZeros64(uint64(depth-1))):][:1]
	}
	for i := range earlier {
		if earlier[i].container == v {
			throwCircle(w.path)
		}
	}
	if depth > deepest {
		core.ThrowStackOverflow()
	}
	l := &w.path[depth]
	switch {
	case core.IsArray(v):
		l.count = core.LengthOf(v)
		text.CheckLength(2 * l.count)
		put('[')
		return
	case w.names != nil:
		l.names, l.count = w.names, int(w.names.Count)
	case core.HasOnlyFields(v):
		l.shape = core.ShapeOf(v)
		l.names, l.count = l.shape.Fields, int(l.shape.Count)
	default:
		l.names = core.KeptNames(v)
		l.count = int(l.names.Count)
	}
	l.isObject = true
	put('{')
}

// deepest stops a toJSON that makes up containers without end.
const deepest = 1 << 21

func (w *writer) close() {
	l := &w.path[len(w.path)-1]
	w.path = w.path[:len(w.path)-1]
	if l.started != 0 {
		w.newLine()
	}
	if w.reserve(0); l.isObject {
		put('}')
	} else {
		put(']')
	}
}

func (w *writer) newLine() {
	n := text.Length(w.gap)
	if n == 0 {
		return
	}
	w.reserve(n * len(w.path))
	put('\n')
	chars, short := text.ShortChars(w.gap)
	for range len(w.path) {
		if short {
			putWord(chars, uintptr(n))
		} else {
			w.add(w.gap)
		}
	}
}

// members writes up to the next member that is an object and returns it, or undefined at the end.
func (w *writer) members(l *level) Value {
	container, isObject, started, plain := l.container, l.isObject, l.started, w.replacer == undefined && w.gap == layout.EmptyString
	for i := l.next; i < l.count; i++ {
		key, v := l.member(container, i)
		if key == hole {
			continue
		}
		if v.Tag() >= layout.TagSymbol || !plain {
			v = w.convert(v, container, key)
		}
		if v == undefined && isObject {
			continue
		}
		w.reserve(0)
		putWord(',', started)
		if started = 1; !plain {
			w.newLine()
		}
		if isObject {
			if w.label(key); !plain && w.gap != layout.EmptyString {
				put(' ')
			}
		}
		if v.IsObject() {
			l.key, l.next, l.started = key, i+1, 1
			return v
		}
		w.primitive(v)
	}
	l.started = started
	return undefined
}

// member returns the key and value of member i, or Hole for a key if it is not to be written.
//
//quince:inline always
func (l *level) member(container Value, i int) (key, v Value) {
	switch {
	case l.shape != nil:
		name, details := core.Items(l.names)[2*i], layout.Details(core.Items(l.names)[2*i+1])
		if details&(layout.Enumerable|layout.IsAccessor|layout.IsLazy) == layout.Enumerable && !name.IsSymbol() && intrinsic.Untag[layout.Header](container).Type == l.shape.Type {
			return name, core.FieldValue(container, details)
		}
		if details&layout.Enumerable == 0 || name.IsSymbol() {
			return hole, hole
		}
		return name, core.Get(container, layout.Key(name))
	case l.isObject:
		key = core.Items(l.names)[i]
		return key, core.Get(container, core.StringKey(key))
	}
	return layout.Int(int32(i)), core.GetIndex(container, int32(i))
}
