' Ties the macros to LibreOffice Calc's own events and shapes. A save in Calc 7.4 drops all that
' ties them in Excel's way, and the form too. Only Calc, which ignores conditions, sees most of it.
Option Explicit
Option Private Module

Private started As Boolean, sheetsBound As Long, closer As Object, mouse As Object, chooser As Object

' The selection, and the one before it; whether the mouse is held down, and has selected meanwhile.
Private selectedAt As String, selectedBefore As String, isPressed As Boolean, isPending As Boolean

' Calc calls this from the cell xlgol_Wake as it first shows the population, which no save undoes.
' A cell function may change nothing, so the work is left to the timer.
Public Function LifeWake(ByVal unused As Variant) As Long
    LifeWake = 0
    If LifeInCalc() And Not started Then Application.OnTime LifeSoon(0.05), LifeMacro("LifeStart")
End Function

Public Sub LifeStart()
    If started Then Exit Sub
    started = True
    LifeOpened Application.ThisWorkbook
End Sub

#If False Then
' Ties the events of each sheet, once more if there is a new one, and each shape named for a macro.
Public Sub LifeBindInCalc()
    Dim sheet As Object, shape As Object, i As Long, k As Long, moment As Variant, wasChanged As Boolean
    Dim views As Object
    If ThisComponent.Sheets.getCount() = sheetsBound Then Exit Sub
    sheetsBound = ThisComponent.Sheets.getCount()
    wasChanged = ThisComponent.isModified()
    LifeHideFromUndo True
    On Error Resume Next
    For i = 0 To sheetsBound - 1
        Set sheet = ThisComponent.Sheets.getByIndex(i)
        Bind sheet, "OnDoubleClick", "LifeCalc.LifeCalcDoubleClicked"
        Bind sheet, "OnChange", "LifeCalc.LifeCalcChanged"
        Bind sheet, "OnUnfocus", "LifeCalc.LifeBindInCalc"
        For k = 0 To sheet.DrawPage.getCount() - 1
            Set shape = sheet.DrawPage.getByIndex(k)
            If LifeIsButton(shape.Name) Then Bind shape, "OnClick", "LifeButtons." & shape.Name
        Next k
    Next i
    For Each moment In Array("OnSave", "OnSaveAs", "OnCopyTo")
        Bind ThisComponent, moment, "LifeCalc.LifeCalcSaving"
        Bind ThisComponent, moment & "Done", "LifeCalc.LifeCalcSaved"
        Bind ThisComponent, moment & "Failed", "LifeCalc.LifeCalcSaved"
    Next moment
    Bind ThisComponent, "OnViewCreated", "LifeCalc.LifeCalcViewed"
    If closer Is Nothing Then
        Set closer = CreateUnoListener("LifeCloser_", "com.sun.star.util.XCloseListener")
        ThisComponent.addCloseListener closer
        Set mouse = CreateUnoListener("LifeMouse_", "com.sun.star.awt.XEnhancedMouseClickHandler")
        Set chooser = CreateUnoListener("LifeChooser_", "com.sun.star.view.XSelectionChangeListener")
        Set views = ThisComponent.getControllers()
        Do While views.hasMoreElements()
            ListenTo views.nextElement()
        Loop
    End If
    LifeHideFromUndo False
    ThisComponent.setModified wasChanged
End Sub

' A second window, or the end of a print preview, brings a new view.
Public Sub LifeCalcViewed(ByVal happening As Object)
    If Not closer Is Nothing Then ListenTo happening.ViewController
End Sub

' A sheet's own OnSelect would do, but is slower, and a click on a button runs it three times.
Private Sub ListenTo(ByVal view As Object)
    On Error Resume Next  ' a print preview has neither
    view.addEnhancedMouseClickHandler mouse
    view.addSelectionChangeListener chooser
End Sub

' When a program closes the workbook, Calc tells of one more selection after the macros have gone,
' and shows an error. Should the closing be called off, the next click ties the event again.
Public Sub LifeCloser_queryClosing(ByVal happening As Object, ByVal getsOwnership As Boolean)
    Dim views As Object, view As Object
    Set views = happening.Source.getControllers()
    On Error Resume Next
    happening.Source.removeCloseListener closer
    Set closer = Nothing
    sheetsBound = 0
    Do While views.hasMoreElements()
        Set view = views.nextElement()
        view.removeEnhancedMouseClickHandler mouse
        view.removeSelectionChangeListener chooser
    Loop
End Sub

Private Sub Bind(ByVal owner As Object, ByVal moment As String, ByVal macro As String)
    Dim kind As New com.sun.star.beans.PropertyValue, script As New com.sun.star.beans.PropertyValue
    kind.Name = "EventType"
    kind.Value = "Script"
    script.Name = "Script"
    script.Value = "vnd.sun.star.script:" & ThisComponent.BasicLibraries.ProjectName & "." & macro & _
        "?language=Basic&location=document"
    owner.Events.replaceByName moment, Array(kind, script)
End Sub

' Calc tells of one selection several times, and of each that a drag passes through.
Public Sub LifeChooser_selectionChanged(ByVal happening As Object)
    Dim chosen As Object
    Set chosen = happening.Source.getSelection()
    If Not HasUnoInterfaces(chosen, "com.sun.star.sheet.XSheetOperation") Then Exit Sub
    If chosen.AbsoluteName = selectedAt Then Exit Sub
    selectedBefore = selectedAt
    selectedAt = chosen.AbsoluteName
    isPending = True
    If Not isPressed Then TellSelection chosen
End Sub

Public Sub LifeChooser_disposing(ByVal happening As Object)
End Sub

Private Sub TellSelection(ByVal chosen As Object)
    isPending = False
    If HasUnoInterfaces(chosen, "com.sun.star.sheet.XCellRangeAddressable") Then _
        LifeSelected Application.ThisWorkbook, AsRange(chosen.RangeAddress)
End Sub

Public Function LifeMouse_mousePressed(ByVal happening As Object) As Boolean
    LifeMouse_mousePressed = True
    isPressed = (happening.Buttons = 1)
    isPending = False
End Function

Public Function LifeMouse_mouseReleased(ByVal happening As Object) As Boolean
    LifeMouse_mouseReleased = True
    isPressed = False
    If isPending Then TellSelection ThisComponent.CurrentSelection
End Function

Public Sub LifeMouse_disposing(ByVal happening As Object)
End Sub

' Two quick clicks on a button come here too: with its shape or, from a frozen pane, with the cell
' at that place in the active pane. But only a click on a cell selects it, until the pen moves on.
Public Function LifeCalcDoubleClicked(ByVal cell As Object) As Boolean
    LifeCalcDoubleClicked = False
    If Not HasUnoInterfaces(ThisComponent.CurrentSelection, "com.sun.star.sheet.XSheetOperation") Then Exit Function
    If Not HasUnoInterfaces(cell, "com.sun.star.sheet.XCellRangeAddressable") Then Exit Function
    If cell.AbsoluteName <> selectedBefore Then
        If cell.AbsoluteName <> ThisComponent.CurrentSelection.AbsoluteName Then Exit Function
    End If
    LifeCalcDoubleClicked = LifeToggle(Application.ThisWorkbook, AsRange(cell.RangeAddress))
End Function

Public Sub LifeCalcChanged(ByVal changed As Object)
    If HasUnoInterfaces(changed, "com.sun.star.sheet.XCellRangeAddressable") Then
        LifeChanged Application.ThisWorkbook, AsRange(changed.RangeAddress)
    ElseIf changed.getCount() > 0 Then
        LifeChanged Application.ThisWorkbook, AsRange(changed.RangeAddresses(0))
    End If
End Sub

Private Function AsRange(ByVal at As Variant) As Object
    Set AsRange = Application.ThisWorkbook.Worksheets(at.Sheet + 1).Cells(at.StartRow + 1, at.StartColumn + 1) _
        .Resize(at.EndRow - at.StartRow + 1, at.EndColumn - at.StartColumn + 1)
End Function

Public Sub LifeCalcSaving(ByVal happening As Object)
    LifeSaving Application.ThisWorkbook
End Sub

Public Sub LifeCalcSaved(ByVal happening As Object)
    LifeSaved Application.ThisWorkbook, happening.EventName Like "OnSave*Done"
End Sub

' The control form, from the lines of LifeFormParts. It lies at the foot of the window.
Public Sub LifeShowCalcForm()
    Const PIXELS As Double = 4 / 3
    Dim form As Object, part As Variant, field As Variant, control As Object, listener As Object
    Dim window As Object, wide As Long, high As Long
    Set form = CreateUnoService("com.sun.star.awt.UnoControlDialog")
    form.setModel CreateUnoService("com.sun.star.awt.UnoControlDialogModel")
    form.setTitle "Game of Life"
    form.setVisible False
    Set window = ThisComponent.CurrentController.Frame.ContainerWindow
    form.createPeer window.Toolkit, window
    Set listener = CreateUnoListener("LifeForm_", "com.sun.star.awt.XActionListener")
    For Each part In Split(LifeFormParts(), vbLf)
        field = Split(part, "|")
        form.Model.insertByName field(0), form.Model.createInstance("com.sun.star.awt.UnoControl" & _
            IIf(field(2) = "", "FixedTextModel", "ButtonModel"))
        Set control = form.getControl(field(0))
        control.Model.Label = field(1)
        control.Model.HelpText = field(2)
        control.Model.FontHeight = 8
        control.Model.Enabled = LifeCanWork(LifeBook(), LifeChosenBoard(LifeBook()), "Life" & Mid(field(0), 4))
        control.setPosSize field(3) * PIXELS, field(4) * PIXELS, field(5) * PIXELS, field(6) * PIXELS, 15
        If field(2) <> "" Then control.setActionCommand field(0): control.addActionListener listener
        If (Val(field(3)) + Val(field(5))) * PIXELS > wide Then wide = (Val(field(3)) + Val(field(5))) * PIXELS
        high = (Val(field(4)) + Val(field(6))) * PIXELS
    Next part
    form.setPosSize IIf(LifeFormFitsLeft(wide / PIXELS), 0, window.PosSize.Width - wide - 40), window.PosSize.Height - high - 60, _
        wide + 4, high + 4, 15
    form.execute
    form.dispose
End Sub

Public Sub LifeForm_actionPerformed(ByVal happening As Object)
    Application.Run LifeMacro("Life" & Mid(happening.ActionCommand, 4))
End Sub

Public Sub LifeForm_disposing(ByVal happening As Object)
End Sub
#End If
