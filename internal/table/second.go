package table

import "slices"

// cutSecondTable ends the blocks above any second table, whose rows measure other
// things. It shows as a break (blank lines, text or comments), then a line of new
// names, then values. seen is from a pass, and spares most files the search.
func (r *reader) cutSecondTable(seen *lineReport) (found bool, err error) {
	l, roles := r.layout, &seen.roles
	firstBreak := lineSet{}
	for _, role := range []role{blankLine, commentLine, textLine} {
		firstBreak.merge(roles[role])
	}
	if l.verbatim || firstBreak.count == 0 || roles[wordRow].count+roles[textLine].count == 0 {
		return false, nil
	}
	var buffer []byte
	var fields []field
	var breakBlock, breakOffset, namesLine, names int
	inBreak := false
	for i, b := range r.blocks {
		if b.line+b.lines <= firstBreak.first[0] {
			continue
		}
		data, err := r.source.load(b, &buffer)
		if err != nil {
			return false, err
		}
		for offset, line := 0, b.line; offset < len(data); {
			var size, lines int
			fields, size, lines = l.separator.split(data[offset:], fields[:0])
			role := l.role(fields)
			switch {
			case names > 0 && len(fields) == names && mostlyValues(fields):
				r.blocks, l.second = r.blocks[:breakBlock+1], namesLine
				r.blocks[breakBlock].size = breakOffset
				return true, nil
			case inBreak && line > l.startLine && (role == wordRow || role == textLine) && areNames(fields):
				names, namesLine = len(fields), line
			case role == blankLine || role == commentLine || role == textLine:
				if !inBreak {
					breakBlock, breakOffset = i, offset
				}
				inBreak, names = true, 0
			default:
				inBreak, names = false, 0
			}
			offset, line = offset+size, line+lines
		}
	}
	return false, nil
}

// areNames tells a header from a row such as "Bo,absent,absent" or "<5,<2".
func areNames(fields []field) bool {
	seen := map[string]bool{}
	for _, f := range fields[:filled(fields)] {
		name := string(f.text)
		if name == "" {
			continue
		}
		if seen[name] || classify(f.text) != word || isDigit(name[0]) || name[0] == '<' || name[0] == '>' {
			return false
		}
		seen[name] = true
	}
	return len(seen) > 1
}

func mostlyValues(fields []field) bool {
	values := slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !classify(f.text).isValue() })
	return len(values) > 0 && 2*len(values) >= filled(fields)
}
