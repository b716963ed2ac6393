<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The project has no domain, so its id is under one that nobody can own. -->
  <id>local.fluidview.fluidview</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Fluidview</name>
  <summary>Browse and cull photos by touch, mouse or keys</summary>
  <developer_name>The Fluidview authors</developer_name>
  <description>
    <p>
      Fluidview is a photo gallery that feels like a phone's. Tap a thumbnail and it flies open; drag
      it and it flies home. Pinch, and a whole life's photos fit on one screen.
    </p>
    <ul>
      <li>Opens JPEG, HEIC and other pictures, raw files, videos and live photos, all in a sandbox</li>
      <li>Finds photos by word, date, kind and stars</li>
      <li>Compares, rates, copies, moves and trashes each picture with its raw file and sidecars</li>
      <li>Runs a photo frame from a folder or a WebDAV server</li>
    </ul>
  </description>
  <launchable type="desktop-id">fluidview.desktop</launchable>
  <provides>
    <binary>fluidview</binary>
  </provides>
  <supports>
    <control>touch</control>
    <control>pointing</control>
    <control>keyboard</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
