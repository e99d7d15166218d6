<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="d593b971-4715-4fd0-bad3-23ac4e18be17" lang="python">
    <name>A stack</name>
    <description>Write a stack class, and use it to match brackets.</description>
    <files>
        <file public="true" type="template" path="stack.py"/>
        <file public="false" type="solution" path="stack.py"/>
        <file public="true" type="test" path="test_stack.py"/>
        <file public="false" type="acceptanceTest" path="test_stack_hidden.py"/>
    </files>
</task>
