<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="" lang="python">
    <name>New task</name>
    <files>
        <file public="true" type="template" path="exercise.py"/>
        <file public="false" type="solution" path="exercise.py"/>
        <file public="true" type="test" path="test_exercise.py"/>
    </files>
</task>
