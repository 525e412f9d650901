"""Rules about files that cannot be analysed. The workspace reports them as it reads."""
