<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="43fe43ed-eb34-42f3-85c1-a44b6c98538a" lang="java" protectedRegions="enabled">
    <name>A ring buffer</name>
    <description>A generic queue, with regions protected by annotations.</description>
    <files>
        <file public="true" type="template" path="RingBuffer.java"/>
        <file public="false" type="solution" path="RingBuffer.java"/>
        <file public="true" type="test" path="RingBufferTest.java"/>
        <file public="false" type="acceptanceTest" path="RingBufferHiddenTest.java"/>
    </files>
</task>
