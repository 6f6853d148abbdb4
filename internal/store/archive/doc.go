// Package archive keeps classes in the teacher's state folder.
//
// Each class is a folder, classes/ID. One from a newer fulcrum is refused and left alone.
//
//	class.json     "version": 2; the list, codes, answers, votes, class plot, starting data, and lessons as set
//	points.jsonl   points for written answers, one to a line; the last counts
//	work.cbor      each student's edits, screens and unsent answers
//	tables/SHA256  a table that students or lessons have, if it is over 4 KiB
//	lock           held while the class is served
//
// Work and tables are CBOR maps (RFC 8949), with each screen under its name. model/testdata/stored-keys.txt lists the
// keys of a student's work. Unknown keys are passed over. Version 1's work.gob is converted when its class is resumed.
package archive
