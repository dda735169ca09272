// Package calendar has the arithmetic, parsing and formats of Date, and reads time zones. A time is in
// milliseconds since 1970 began in UTC: a float64 where it may be NaN or out of range, and an int64 once
// it is known to be valid. The package is written in the runtime's subset of Go and imports only
// ascii, intrinsic, numtext and unicode.
package calendar

import "quince/runtime/intrinsic"

const (
	secondsPerDay = 86400
	msPerDay      = secondsPerDay * 1000
	maxTime       = 8.64e15

	// Dates are computed in eras of 400 years that start on 1 March, so that a leap day comes last.
	daysPerEra = 146097
	// The count of eras added to keep every number positive, and the days from then to 1970.
	eraBias = 10000
	dayBias = eraBias*daysPerEra + 719468
)

func nan() float64 { return intrinsic.Float64From(0x7FF8 << 48) }

// Fields is a time as a calendar and a clock show it. Month and Weekday count from 0: January, Sunday.
type Fields struct {
	Year, Month, Day, Weekday         int
	Hour, Minute, Second, Millisecond int
}

// Split returns the fields of a time, which may be local.
func Split(t int64) (f Fields) {
	ms := uint64(t + dayBias*msPerDay)
	days, clock := ms/msPerDay, ms%msPerDay
	f.Hour, f.Minute, f.Second, f.Millisecond = int(clock/3600000), int(clock/60000%60), int(clock/1000%60), int(clock%1000)
	f.Weekday = int((days + 3) % 7)
	quarters := 4*days + 3
	century, inCentury := quarters/daysPerEra, quarters%daysPerEra|3
	day := inCentury % 1461 / 4
	month := (5*day + 2) / 153
	f.Year = int(100*century+inCentury/1461+month/10) - 400*eraBias
	f.Month, f.Day = int((month+2)%12), int(day-(153*month+2)/5+1)
	return f
}

// firstOfMonth returns the days from 1970 to the start of a month, which may lie outside the year.
func firstOfMonth(year, month int) int64 {
	months := uint64((year+400*eraBias)*12 + month - 2)
	years := months / 12
	return int64(years*365+years/4-years/100+years/400+(153*(months%12)+2)/5) - dayBias
}

func weekdayOf(days int64) int { return int(uint64(days+dayBias+3) % 7) }

// MakeDay is the operation of ECMA-262 21.4.1.28, with V8's limits on the year and month.
func MakeDay(year, month, day float64) float64 {
	if !(intrinsic.Abs(year) <= 1e6 && intrinsic.Abs(month) <= 1e7) || day-day != 0 {
		return nan()
	}
	return float64(firstOfMonth(int(year), int(month))-1) + intrinsic.Trunc(day)
}

// MakeTime is the operation of ECMA-262 21.4.1.27.
func MakeTime(hour, minute, second, ms float64) float64 {
	return finiteOrNaN(float64(intrinsic.Trunc(hour)*3600000) + float64(intrinsic.Trunc(minute)*60000) +
		float64(intrinsic.Trunc(second)*1000) + intrinsic.Trunc(ms))
}

// MakeDate is the operation of ECMA-262 21.4.1.29.
func MakeDate(day, time float64) float64 { return finiteOrNaN(float64(day*msPerDay) + time) }

func finiteOrNaN(x float64) float64 {
	if x-x != 0 {
		return nan()
	}
	return x
}

// TimeClip is the operation of ECMA-262 21.4.1.31.
func TimeClip(t float64) float64 {
	if !(intrinsic.Abs(t) <= maxTime) {
		return nan()
	}
	return float64(int64(t))
}
