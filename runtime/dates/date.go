// Package dates is the Date constructor and its prototype, on package calendar. It imports core, text,
// calendar, locales and sys.
package dates

import (
	"quince/runtime/calendar"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const undefined = layout.Undefined

//quince:kind KindDate
type date struct {
	layout.Object
	time float64
}

// Time returns the time value of a Date.
func Time(object Value) float64 { return intrinsic.Untag[date](object).time }

// setTimeValue clips a time, stores it and returns it.
func setTimeValue(object Value, t float64) float64 {
	t = clip(t)
	intrinsic.Untag[date](object).time = t
	return t
}

func clip(t float64) float64 { return core.Float(core.Canonical(calendar.TimeClip(t))) }

func newDate(prototype Value, t float64) Value {
	object := core.NewInstance(prototype, layout.KindDate, 3)
	setTimeValue(object, t)
	return object
}

// New makes a Date.
func New(t float64) Value { return newDate(intrinsic.Builtin("Date.prototype"), t) }

func thisTime(this Value, method string) float64 {
	if !core.Is(this, layout.KindDate) {
		core.ThrowTypeError("Method Date.prototype.%s called on incompatible receiver %s", text.FromASCII(method), this)
	}
	return Time(this)
}

//quince:constructor Date 7
func Construct(newTarget Value, args []Value) Value {
	if newTarget == undefined {
		return format(Now(), dateAndTime)
	}
	var t float64
	switch {
	case len(args) == 0:
		t = Now()
	case len(args) > 1:
		t = fromArguments(args)
		t = localZone().UTC(t)
	case core.Is(args[0], layout.KindDate):
		t = Time(args[0])
	default:
		if v := core.ToPrimitive(args[0], core.HintDefault); v.IsString() {
			t = Parse(v)
		} else {
			t = core.ToNumber(v)
		}
	}
	return newDate(core.PrototypeFrom(newTarget, intrinsic.Builtin("Date.prototype")), t)
}

//quince:method Date.now 0
func Now() float64 { return float64(sys.WallClock() / 1e6) }

//quince:method Date.parse 1
func Parse(source Value) float64 {
	v := text.ViewOf(core.ToString(source))
	if v.IsWide() {
		return clip(calendar.Parse(v.UTF16(), localZone()))
	}
	return clip(calendar.Parse(v.Latin1(), localZone()))
}

//quince:method Date.UTC 7
func UTC(args []Value) float64 { return clip(fromArguments(args)) }

func fromArguments(args []Value) float64 {
	p := parts{year: core.Float(layout.NaN), day: 1}
	for i := range min(len(args), len(p)) {
		p[i] = core.ToNumber(args[i])
	}
	p[year] = fullYear(p[year])
	return p.time()
}

// fullYear is MakeFullYear.
func fullYear(y float64) float64 {
	if whole := intrinsic.Trunc(y); whole >= 0 && whole <= 99 {
		return 1900 + whole
	}
	return y
}

// The variants of toText.
const (
	dateAndTime = iota
	dateOnly
	timeOnly
	universal
)

var formatNames = [...]string{"toString", "toDateString", "toTimeString", "toUTCString"}

//quince:method Date.prototype.toString 0 variant=0
//quince:method Date.prototype.toDateString 0 variant=1
//quince:method Date.prototype.toTimeString 0 variant=2
//quince:method Date.prototype.toUTCString 0 variant=3
//quince:alias Date.prototype.toGMTString Date.prototype.toUTCString
func ToText(variant int32, this Value) Value {
	return format(thisTime(this, formatNames[variant]), variant)
}

func format(t float64, variant int32) Value {
	var room [128]byte
	switch {
	case t != t:
		return text.FromASCII("Invalid Date")
	case variant == universal:
		return text.FromLatin1(calendar.AppendUTC(room[:0], int64(t)))
	case variant == dateOnly:
		return text.FromLatin1(localZone().AppendDate(room[:0], int64(t)))
	case variant == timeOnly:
		return text.FromUTF8(localZone().AppendTime(room[:0], int64(t)))
	}
	return text.FromUTF8(localZone().AppendDateTime(room[:0], int64(t)))
}

//quince:method Date.prototype.toISOString 0
func ToISOString(this Value) Value {
	t := thisTime(this, "toISOString")
	if t != t {
		core.ThrowRangeError("Invalid time value")
	}
	var room [32]byte
	return text.FromLatin1(calendar.AppendISO(room[:0], int64(t)))
}

//quince:method Date.prototype.toJSON 1
func ToJSON(this Value) Value {
	object := core.ToObject(this)
	if v := core.ToPrimitive(object, core.HintNumber); v.IsNumber() && core.Float(v)-core.Float(v) != 0 {
		return layout.Null
	}
	method := core.Get(object, layout.Key(intrinsic.Text("toISOString")))
	if !core.IsCallable(method) {
		core.ThrowTypeError("toISOString is not a function")
	}
	return core.Call0(method, object)
}

//quince:method Date.prototype.@toPrimitive 1 attrs=c
func ToPrimitive(this, hint Value) Value {
	switch {
	case !this.IsObject():
		core.ThrowIncompatible("Date.prototype [ @@toPrimitive ]", this)
	case hint.IsString() && text.Equal(hint, intrinsic.Text("number")):
		return core.OrdinaryToPrimitive(this, core.HintNumber)
	case !hint.IsString() || !text.Equal(hint, intrinsic.Text("string")) && !text.Equal(hint, intrinsic.Text("default")):
		core.ThrowTypeError("Invalid hint: %s", hint)
	}
	return core.OrdinaryToPrimitive(this, core.HintString)
}
