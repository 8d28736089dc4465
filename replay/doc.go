// Package replay records a run and plays it again, to the bit, on any machine.
//
// A recording holds what came from outside the simulation: each tick's input, the
// page's requests, how each scene load ended, the saves that were loaded and which
// slots were full. Beside that it holds checks, by which a replay finds the first
// tick that differs.
//
//	recorder := replay.Record(game) // or RecordFromStart
//	… ticks …
//	file, err := recorder.Encode()
//
//	recording, err := replay.Read(file)
//	player, err := recording.Start(ctx, flint.Options{Source: source})
//	err = player.Run(ctx, recording.Ticks())
//	fmt.Println(player.Verdict(ctx))
//
// Package flinttest does the second half in one line of a test.
package replay
