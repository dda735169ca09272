package dates

// The getters and setters.

import (
	"quince/runtime/calendar"
	"quince/runtime/core"
	"quince/runtime/layout"
)

// The parts of a time, which are also the variants of the methods.
const (
	year = iota
	month
	day
	hour
	minute
	second
	millisecond
	weekday
)

type parts [weekday]float64

func (p *parts) time() float64 {
	return calendar.MakeDate(calendar.MakeDay(p[year], p[month], p[day]), calendar.MakeTime(p[hour], p[minute], p[second], p[millisecond]))
}

// recent has the parts of the last time that was split, since programs ask for one after another.
var recent = struct {
	time  int64
	parts [weekday + 1]int32
}{time: 1 << 62}

func partOf(t int64, part int32) int32 {
	if t != recent.time {
		f := calendar.Split(t)
		recent.time = t
		recent.parts = [...]int32{
			int32(f.Year), int32(f.Month), int32(f.Day), int32(f.Hour), int32(f.Minute), int32(f.Second), int32(f.Millisecond), int32(f.Weekday),
		}
	}
	return recent.parts[part]
}

//quince:method Date.prototype.getTime 0
//quince:method Date.prototype.valueOf 0
func GetTime(this Value) float64 {
	if !core.Is(this, layout.KindDate) {
		core.ThrowTypeError("this is not a Date object.")
	}
	return Time(this)
}

//quince:method Date.prototype.getFullYear 0 variant=0
//quince:method Date.prototype.getMonth 0 variant=1
//quince:method Date.prototype.getDate 0 variant=2
//quince:method Date.prototype.getHours 0 variant=3
//quince:method Date.prototype.getMinutes 0 variant=4
//quince:method Date.prototype.getSeconds 0 variant=5
//quince:method Date.prototype.getMilliseconds 0 variant=6
//quince:method Date.prototype.getDay 0 variant=7
func GetLocal(variant int32, this Value) Value {
	if t := GetTime(this); t == t {
		return layout.Int(partOf(localTime(int64(t)), variant))
	}
	return layout.NaN
}

//quince:method Date.prototype.getUTCFullYear 0 variant=0
//quince:method Date.prototype.getUTCMonth 0 variant=1
//quince:method Date.prototype.getUTCDate 0 variant=2
//quince:method Date.prototype.getUTCHours 0 variant=3
//quince:method Date.prototype.getUTCMinutes 0 variant=4
//quince:method Date.prototype.getUTCSeconds 0 variant=5
//quince:method Date.prototype.getUTCMilliseconds 0 variant=6
//quince:method Date.prototype.getUTCDay 0 variant=7
func GetUTC(variant int32, this Value) Value {
	if t := GetTime(this); t == t {
		return layout.Int(partOf(int64(t), variant))
	}
	return layout.NaN
}

//quince:method Date.prototype.getYear 0
func GetYear(this Value) Value {
	if full := GetLocal(year, this); full.IsInt() {
		return layout.Int(full.Int() - 1900)
	}
	return layout.NaN
}

//quince:method Date.prototype.getTimezoneOffset 0
func GetTimezoneOffset(this Value) Value {
	if t := GetTime(this); t == t {
		return core.Integer(int(int64(t)-localTime(int64(t))) / 60000)
	}
	return layout.NaN
}

//quince:method Date.prototype.setTime 1
func SetTime(this, v Value) float64 {
	thisTime(this, "setTime")
	return setTimeValue(this, core.ToNumber(v))
}

var (
	localSetters = [...]string{"setFullYear", "setMonth", "setDate", "setHours", "setMinutes", "setSeconds", "setMilliseconds"}
	utcSetters   = [...]string{"setUTCFullYear", "setUTCMonth", "setUTCDate", "setUTCHours", "setUTCMinutes", "setUTCSeconds", "setUTCMilliseconds"}
	utcZone      calendar.Zone
)

//quince:method Date.prototype.setFullYear 3 variant=0
//quince:method Date.prototype.setMonth 2 variant=1
//quince:method Date.prototype.setDate 1 variant=2
//quince:method Date.prototype.setHours 4 variant=3
//quince:method Date.prototype.setMinutes 3 variant=4
//quince:method Date.prototype.setSeconds 2 variant=5
//quince:method Date.prototype.setMilliseconds 1 variant=6
func SetLocal(variant int32, this Value, args []Value) float64 {
	return setParts(this, thisTime(this, localSetters[variant]), localZone(), int(variant), args)
}

//quince:method Date.prototype.setUTCFullYear 3 variant=0
//quince:method Date.prototype.setUTCMonth 2 variant=1
//quince:method Date.prototype.setUTCDate 1 variant=2
//quince:method Date.prototype.setUTCHours 4 variant=3
//quince:method Date.prototype.setUTCMinutes 3 variant=4
//quince:method Date.prototype.setUTCSeconds 2 variant=5
//quince:method Date.prototype.setUTCMilliseconds 1 variant=6
func SetUTC(variant int32, this Value, args []Value) float64 {
	return setParts(this, thisTime(this, utcSetters[variant]), &utcZone, int(variant), args)
}

//quince:method Date.prototype.setYear 1
func SetYear(this, v Value) float64 {
	t := thisTime(this, "setYear")
	args := [...]Value{core.Number(fullYear(core.ToNumber(v)))}
	return setParts(this, t, localZone(), year, args[:])
}

// setParts replaces the parts of t from first on, up to the end of the date or of the time of day.
func setParts(object Value, t float64, zone *calendar.Zone, first int, args []Value) float64 {
	var p parts
	local, end := int64(0), len(p)
	if t == t {
		local = zone.Local(int64(t))
	}
	for i := range p {
		p[i] = float64(partOf(local, int32(i)))
	}
	if first < hour {
		end = hour
	}
	for i := range max(1, min(len(args), end-first)) {
		p[first+i] = core.ToNumber(core.Argument(args, i))
	}
	if t != t && first != year {
		return t
	}
	return setTimeValue(object, zone.UTC(p.time()))
}
