<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.waymark.Studio</id>
  <name>Waymark Studio</name>
  <summary>Give students feedback on how their code reaches its answer</summary>
  <developer_name>The Waymark authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Waymark is for programming instructors. It records the values that a student's Python or Java program computes, and
      checks them against a reference that you build by pointing at your own solution's run. A timeline shows where a
      student's run went another way.
    </p>
    <ul>
      <li>Runs unittest, pytest and JUnit tests in a sandbox, on programs and Jupyter notebooks</li>
      <li>Protects regions of a Java template, annotated or detected from the tests</li>
      <li>Grades a class from a Moodle, Canvas or Gradescope download</li>
      <li>Exports tasks for students, Subato, ProFormA graders and Gradescope</li>
      <li>Runs references that were written for PyBryt</li>
    </ul>
  </description>
  <launchable type="desktop-id">waymark-studio.desktop</launchable>
  <provides>
    <binary>waymark-studio</binary>
    <binary>waymark</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
