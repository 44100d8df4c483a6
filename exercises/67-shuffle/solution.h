// Which lane is read never depends on the word that is sent. So a value of any size can go a word
// at a time, and all its words come from one lane.
//
// The scan doubles, in each round, the run of values that a lane has combined. It reads only lower
// lanes, which exist even in a partial warp, and it keeps the earlier operand on the left. The
// reduction inherits both virtues, for the price of one more shuffle to hand out the total. That
// is right for a full warp too. The butterfly there only saves the tests of the lane's number.
