package json

// Revivers and raw JSON: the two features that deal in source text.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// A record is a JSON Parse Record.
type record struct {
	layout.Header
	value Value
	// detail is a primitive's source, or a container of the same form that has the members' records.
	detail Value
}

// A recorder has the record of each value that is not yet in a container.
type recorder struct{ records []Value }

// addPrimitive ignores a container, which has its record already.
func (r *recorder) addPrimitive(v Value, source text.View) {
	if !v.IsObject() {
		r.records = append(r.records, core.BoxCell(&record{value: v, detail: source.String()}))
	}
}

// addContainer overwrites the values among the members.
func (r *recorder) addContainer(v Value, members []Value, isObject bool) {
	var detail Value
	if isObject {
		rest := len(r.records) - len(members)/2
		for i, member := range r.records[rest:] {
			members[2*i+1] = member
		}
		detail, r.records = newObject(members), r.records[:rest]
	} else {
		rest := len(r.records) - len(members)
		detail, r.records = core.NewArrayOf(r.records[rest:]), r.records[:rest]
	}
	r.records = append(r.records, core.BoxCell(&record{value: v, detail: detail}))
}

func revive(s, reviver Value) Value {
	var notes recorder
	v := read(s, &notes)
	return internalize(wrap(v), layout.Key(layout.EmptyString), reviver, intrinsic.Untag[record](notes.records[0]))
}

// wrap returns the object that holds the outermost value.
func wrap(v Value) Value {
	holder := core.NewObject()
	core.Define(holder, layout.Key(layout.EmptyString), v)
	return holder
}

// internalize is InternalizeJSONProperty. The record may be nil.
func internalize(holder Value, key layout.Key, reviver Value, r *record) Value {
	core.CheckStack()
	v, context := core.Get(holder, key), core.NewObject()
	if r != nil && !core.SameValue(r.value, v) {
		r = nil
	}
	switch {
	case core.IsArray(v):
		for i := range core.LengthOf(v) {
			internalizeMember(v, core.IntegerKey(i), reviver, r)
		}
	case v.IsObject():
		for _, name := range core.Items(core.EnumerableNames(v)) {
			internalizeMember(v, core.StringKey(name), reviver, r)
		}
	case r != nil:
		core.Define(context, layout.Key(intrinsic.Text("source")), r.detail)
	}
	return core.Call3(reviver, holder, core.KeyValue(key), v, context)
}

func internalizeMember(container Value, key layout.Key, reviver Value, r *record) {
	var member *record
	if r != nil && core.HasOwn(r.detail, key) {
		member = intrinsic.Untag[record](core.Get(r.detail, key))
	}
	if v := internalize(container, key, reviver, member); v == undefined {
		core.Delete(container, key, false)
	} else {
		core.DefineOwnProperty(container, key, core.DataDescriptor(v, layout.Plain), false)
	}
}

// rawBrand marks the results of JSON.rawJSON, whose one slot has the text.
func rawBrand() Value { return intrinsic.Builtin("JSON") }

//quince:method JSON.rawJSON 1
func RawJSON(source Value) Value {
	s := core.ToString(source)
	p := parser{source: s, view: text.ViewOf(s)}
	n := p.view.Length
	if n != 0 && (isSpace(uint32(p.view.At(0))) || p.view.At(0)|0x20 == '{') {
		p.failAtToken(0)
	}
	if n == 0 || p.view.At(n-1) == ',' || isSpace(uint32(p.view.At(n-1))) {
		core.ThrowSyntaxError("Invalid value for JSON.rawJSON")
	}
	read(s, nil)
	object := core.NewBranded(null, rawBrand(), 1)
	*core.Slot(object, 0) = s
	core.Define(object, layout.Key(intrinsic.Text("rawJSON")), s)
	core.SetIntegrityLevel(object, core.Frozen)
	return object
}

//quince:method JSON.isRawJSON 1
func IsRawJSON(v Value) bool { return core.HasBrand(v, rawBrand()) }

//quince:constant JSON.@toStringTag "JSON"
