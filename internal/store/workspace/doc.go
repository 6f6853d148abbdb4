// Package workspace keeps edits and lesson progress in the user's state folder.
//
// # Records, version 2
//
// A record is work/CONTENT-PLACE-RANDOM.jsonl, with a .csv beside it if its data cannot be had again. CONTENT and PLACE
// are the first 12 bytes, in hex, of the SHA-256 of these parts joined by newlines. CONTENT has the digest, after the
// kind and name for built-in and generated data. PLACE has the kind, then a file's path or else the name.
//
// A record is JSON Lines: a header, the edited rows' fingerprints, one line for each edit, and the CRC-32 (IEEE) of all
// the bytes before the last line. It is replaced atomically at each save. The header has these fields:
//
//	version              a reader looks no further if this is above its own
//	source.kind          file, sample, blank, pipe, paste or generated
//	source.name, path    the name, and a file's absolute path, percent-encoded
//	source.digest        the SHA-256 of the source's bytes
//	source.flags         the reading flags that were given
//	source.layout        those that pin what the reader worked out
//	source.columns, rows the table's names and size
//	source.rows_digest   a SHA-256 of its values, by which added rows are known
//	source.replaced      the edits are to the stored copy, and go back on a save that replaced the file
//	table                of stored data, their crc32 and, if generated, their kinds: n(umber), d(ate) or t(ext)
//	axes                 the analysis: columns from 0, or -1, and its settings; further settings are further keys
//	done                 how many edits are in force
//	continues            the work carries on from resumed or saved work, so it replaces that even with no edit
//	chosen               the user chose the analysis
//
// A fingerprint is an FNV-1a hash of a row's x, y and label, with its place among the rows that are alike. An edit has:
//
//	op           drop, restore, delete, move, add or reset
//	rows         up to 64 rows, from 0, rising
//	packed_rows  more: base64 of DEFLATE of unsigned varints, each a row less the one before (the first, less 0)
//	cells        for move and add, a column and a value in the table's units; dates count days from 1970
//	filter       for add, the filter in force
//
// Work resumes on the rows that it had, with no new question. Cells that an earlier release misread are read afresh.
// Format 1 stored no layout, so likely ones are tried until the digest matches.
//
// # Other files
//
//	lessons.json      {"version":1,"lessons":{"NAME":{"step":4,"finished":true}}}
//	preferences.json  {"version":1,"marks":"blocks","colours":"256","theme":"auto","still":false}
//
// A lesson may also have "seed", and "answers" by question, with the keys of marks --json. Beside "lessons", "drafts"
// has the answers that were typed but not given. lessons.lock is held while progress is merged, and progress never goes
// back. The preferences also have "unicode" once the user has undone ASCII.
package workspace
