package ui

// The actions that are named outside the package that defines them.
const (
	ActAbout       ActionID = "about"
	ActAdjust      ActionID = "adjust"
	ActColumns     ActionID = "columns"
	ActDelete      ActionID = "delete"
	ActDrop        ActionID = "drop"
	ActHiddenGroup ActionID = "hidden-group"
	ActInfluential ActionID = "influential"
	ActNext        ActionID = "next"
	ActOpen        ActionID = "open"
	ActPickUp      ActionID = "pick-up"
	ActPredict     ActionID = "predict"
	ActQuit        ActionID = "quit"
	ActRedo        ActionID = "redo"
	ActReset       ActionID = "reset"
	ActResume      ActionID = "resume"
	ActSave        ActionID = "save"
	ActTakeCopy    ActionID = "take-copy"
	ActType        ActionID = "type"
	ActUndo        ActionID = "undo"
)
