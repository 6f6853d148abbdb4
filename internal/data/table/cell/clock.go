package cell

import (
	"bytes"
	"math"
	"strings"
	"time"
)

// scanTime accepts a time of day, or a duration such as 25:30:00 or 01:15.5.
func (d *date) scanTime(text []byte) bool {
	const maxDigits = 5
	digits := leadingDigits(text)
	if digits == 0 || digits > maxDigits {
		return false
	}
	d.class = Time
	lead, rest := time.Duration(atoi(text[:digits])), string(text[digits:])
	if len(bytes.Trim(text, "0123456789:.,")) > 0 || strings.ContainsAny(rest, "+- ") { // AM, or a zone
		return d.scanClock(string(text))
	}
	unit, prefix := time.Hour, "00"
	switch colons := strings.Count(rest, ":"); {
	case colons == 1 && len(rest) == len(":30"):
		d.class = OpenTime
	case colons == 1 && len(rest) == len(":3"):
		d.class = Unpadded
	case colons == 1:
		unit, prefix = time.Minute, "00:00"
	}
	ok := d.scanClock(prefix + rest)
	d.clock += lead * unit
	return ok
}

// The zones that have names in RFC 5322. Go knows a name's offset only if it is the machine's own.
var zoneNames = strings.NewReplacer(
	" ", "", "\u202f", "", // some systems put a narrow space before AM
	"EST", "-05", "EDT", "-04", "CST", "-06", "CDT", "-05", "MST", "-07", "MDT", "-06", "PST", "-08", "PDT", "-07",
	"UTC+", "+", "UTC-", "-", "GMT+", "+", "GMT-", "-", "UTC", "Z", "GMT", "Z")

// scanClock reads h:m[:s[.fff]] [AM|PM] [zone].
func (d *date) scanClock(text string) bool {
	if strings.Trim(text, "0123456789:.,") != "" {
		text = zoneNames.Replace(strings.ToUpper(text))
	}
	clock, zone := text, ""
	if i := strings.IndexAny(text, "Z+-"); i >= 0 {
		clock, zone = text[:i], text[i:]
	}
	if clock == "24:00" || clock == "24:00:00" {
		d.clock = 24 * time.Hour
		return zone == ""
	}
	layout := "15:4"
	if strings.Count(clock, ":") > 1 {
		layout = "15:4:5"
	}
	if strings.HasSuffix(clock, "M") {
		layout = "3" + layout[len("15"):] + "PM"
	}
	if hours, _, _ := strings.Cut(zone, ":"); len(hours) == len("+5") {
		zone = zone[:1] + "0" + zone[1:]
	}
	switch len(zone) {
	case 0:
	case len("+05"):
		layout += "Z07"
	case len("+0530"):
		layout += "Z0700"
	default:
		layout += "Z07:00"
	}
	t, err := time.Parse(layout, clock+zone)
	_, offset := t.Zone()
	d.clock, d.zone, d.hasZone = t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)),
		time.Duration(offset)*time.Second, zone != ""
	return err == nil
}

// ZoneOf gives how far ahead of UTC a date or time is written, if it has a zone.
func ZoneOf(text string) (ahead time.Duration, hasZone bool) {
	var d date
	ok := text != "" && d.scan(Trim([]byte(text)))
	return d.zone, ok && d.hasZone
}

// Shifted gives what a time so much later would be read as, to the last bit.
func Shifted(days float64, by time.Duration) float64 {
	if by == 0 || math.IsNaN(days) {
		return days
	}
	return Days(moment(days).Add(by))
}
