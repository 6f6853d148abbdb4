// Package classroom serves an explorer to each student over SSH, and holds what
// they share: the teacher's screen, the class plot, lessons and votes.
//
// # Limits
//
// docs/classroom.md has the limits that a class may meet. These others keep one client from harming the rest.
//
//   - 256 connections may be logging in, for 2 minutes each. Beyond that, the oldest from the busiest address is
//     closed.
//   - A connection has 3 guesses, and one session with 32 environment variables. A password's verdict waits 0.25 s for
//     each recent wrong guess, up to 2 s, so nobody is locked out.
//   - A student's input may be 64 KiB a second, and their work, background work included, a fifth of one core. After a
//     burst, it waits.
//   - A student holds 12 data sets, beyond which the oldest is forgotten. The edits to one may name a million rows.
//   - A copied report may be 74,994 bytes, and a student's name 60 characters. A typed field is cut at 1,000
//     characters, and a column's name at 120 cells.
//   - Others may cause 30 redraws a second for each student, and 1,000 in all. Beyond that changes are merged, and the
//     class plot may lag by 2 ms for each student. Lines swing to their new place 10 times a second in all, and
//     otherwise jump.
package classroom
