# The rest is read from the source. These find a record's type in a table too large to follow.
version: 1
packages: [github.com/miekg/dns]
local: ["Msg.{Pack,PackBuffer,Unpack}", NewRR, ReadRR, "{Pack,Unpack}RR", UnpackRRWithHeader, "{RRSIG,SIG}.{Sign,Verify}"]
